import { requestDawnAdapter } from "../../src/cli/dawn";

try {
  const { info } = await requestDawnAdapter();
  console.log(`WebGPU adapter: ${info.device} (${info.description})`);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
