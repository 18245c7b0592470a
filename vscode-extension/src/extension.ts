import * as vscode from "vscode";
import { registerLogCommands } from "./commands";
import { FOLLOW_LINK, followLink } from "./hoverLinks";
import { analyseClipboard, isLog, openAsLog } from "./logs";
import { greetLogs } from "./opening";
import { recogniseLogs } from "./recognising";
import { Server } from "./server";
import { showVerdictInStatusBar } from "./statusBar";
import { Verdicts } from "./verdicts";
import { Views } from "./views";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("logwhy");
  const verdicts = new Verdicts();
  const server = (running = new Server(context, output, verdicts));
  const views = new Views(server);
  // Plain text and the Output panel activate the extension too, and must not cause an installation.
  const startFor = (document: vscode.TextDocument) => void (isLog(document) && server.start());

  context.subscriptions.push(
    output,
    verdicts,
    views,
    showVerdictInStatusBar(server, verdicts),
    greetLogs(verdicts),
    recogniseLogs(),
    registerLogCommands(server, views),
    vscode.commands.registerCommand("logwhy.openAsLog", openAsLog),
    vscode.commands.registerCommand("logwhy.analyseClipboard", analyseClipboard),
    vscode.commands.registerCommand("logwhy.restart", () => server.restart()),
    vscode.commands.registerCommand("logwhy.showOutput", () => output.show()),
    vscode.commands.registerCommand(FOLLOW_LINK, followLink),
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (["logwhy.serverPath", "logwhy.pythonPath"].some((name) => change.affectsConfiguration(name))) void server.restart();
    }),
  );
  vscode.workspace.textDocuments.forEach(startFor);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
