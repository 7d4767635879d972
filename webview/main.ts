import { openProof, receiveShader, showChart } from "./actions";
import { yieldToSceneCamera } from "./camera";
import { reportProofs } from "./check/remarks";
import { CheckRuns } from "./check/runs";
import { followDebugger } from "./debug/following";
import { supplyEngine } from "./engine/supply";
import { listen, post } from "./host";
import { followHostInputs } from "./inputs/changes";
import { buildPage } from "./page";
import { followCursor, setFollowing } from "./peek/cursor";
import { answerHovers } from "./peek/hover";
import { drawFrames } from "./preview/frames";
import { loadShaders } from "./preview/loader";
import { followInquiries } from "./preview/readings";
import { reportToHost } from "./preview/reports";
import { followUnsettled } from "./proof/blame";
import { ProofRuns } from "./proof/runs";
import { offerToSave } from "./save/control";
import { INITIAL_STATE } from "./state";
import { Store } from "./store";
import { chooseEntry } from "./targets";
import { followPrint } from "./values/actions";
import { ChartRuns } from "./views/runs";

const store = new Store(INITIAL_STATE);

buildPage(store, new ProofRuns(store), new ChartRuns(store), new CheckRuns(store));
const receiveInputs = followHostInputs(store);
const receiveDebugging = followDebugger(store);
const receivePeek = { hover: answerHovers(store), cursor: followCursor(store) };
supplyEngine(store);
loadShaders(store);
drawFrames(store);
followInquiries(store);
followPrint(store);
followUnsettled(store);
yieldToSceneCamera(store);
reportToHost(store);
reportProofs(store);

listen((message) => {
  switch (message.kind) {
    case "settings":
      store.update({ settings: message.settings });
      break;
    case "shader":
      receiveShader(store, message);
      break;
    case "inputs":
      receiveInputs(message);
      break;
    case "debugging":
    case "askDebugTarget":
      receiveDebugging(message);
      break;
    case "outdated":
      store.update({ outdated: message.revision });
      break;
    case "save":
      void offerToSave(store, message.what);
      break;
    case "peek":
      receivePeek[message.purpose](message);
      break;
    case "followCursor":
      setFollowing(store, message.isOn);
      break;
    case "showProof":
      openProof(store);
      break;
    case "chooseEntry":
      if (message.uri === store.state.latest?.uri) chooseEntry(store, message.entry);
      break;
    case "showChart":
      showChart(store, message.chart);
      break;
  }
});
post({ kind: "ready" });
