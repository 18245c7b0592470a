// Holding a log against one that passed.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { show } from "./logs";
import { Server } from "./server";
import { toRange } from "./verdicts";

interface Comparison {
  uri: string;
  changes: { text: string; range: lsp.Range }[];
}

export async function compareWithPassing(server: Server, log: vscode.TextDocument): Promise<void> {
  const [passing] = (await vscode.window.showOpenDialog({ title: "A log of the same job passing", openLabel: "Compare" })) ?? [];
  if (!passing) return;
  const { uri, changes } = await server.ask<Comparison>("setBaseline", log, passing.toString());
  const discounted = "Errors that the passing run printed too are now discounted.";
  if (!changes.length) return void vscode.window.showInformationMessage(`${discounted} No version that the logs show has changed.`);
  const items = changes.map(({ text, range }) => ({ label: text, range }));
  const chosen = await vscode.window.showQuickPick(items, { title: "Changed since the passing run", placeHolder: discounted });
  if (chosen) show(await vscode.window.showTextDocument(vscode.Uri.parse(uri)), toRange(chosen.range));
}
