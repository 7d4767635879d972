import * as vscode from "vscode";

/** Gives the webview its page, and leave to load nothing but the extension's own files. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const locate = (path: string): vscode.Uri => vscode.Uri.joinPath(extensionUri, path);
  const url = (path: string): string => webview.asWebviewUri(locate(path)).toString();
  const nonce = crypto.randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'wasm-unsafe-eval'`,
    `style-src ${webview.cspSource} 'unsafe-inline'`,
    `connect-src ${webview.cspSource}`,
    "worker-src blob:",
    `img-src ${webview.cspSource} data:`,
  ];
  webview.options = { enableScripts: true, localResourceRoots: [locate("dist"), locate("media")] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>WGSL Lens preview</title>
    <link rel="stylesheet" href="${url("media/preview.css")}">
    <link rel="stylesheet" href="${url("media/stages.css")}">
    <link rel="stylesheet" href="${url("media/inputs.css")}">
    <link rel="stylesheet" href="${url("media/views.css")}">
    <link rel="stylesheet" href="${url("media/verdicts.css")}">
    <link rel="stylesheet" href="${url("media/values.css")}">
    <link rel="stylesheet" href="${url("media/debug.css")}">
    <script defer nonce="${nonce}" src="${url("dist/webview.js")}"></script>
  </head>
  <body data-worker="${url("dist/worker.js")}"></body>
</html>`;
}
