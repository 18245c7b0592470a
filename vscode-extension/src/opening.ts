// What happens, once, when a log comes on the screen.

import * as vscode from "vscode";
import { activeLog, nameOf, show, VIEW_SCHEME } from "./logs";
import { toRange, Verdicts } from "./verdicts";

export function greetLogs(verdicts: Verdicts): vscode.Disposable {
  const greeted = new Set<string>();
  const greet = () => {
    const editor = activeLog();
    const verdict = editor && verdicts.of(editor.document);
    if (!editor || !verdict || greeted.has(editor.document.uri.toString())) return;
    const [cause] = verdict.causes;
    const needsView = verdict.flattened && editor.document.uri.scheme !== VIEW_SCHEME;
    if (needsView || cause) greeted.add(editor.document.uri.toString());
    if (needsView) void offerReadableView(editor.document);
    else if (cause && verdict.outcome === "failed" && mayReveal(editor)) show(editor, toRange(cause.range));
  };
  return vscode.Disposable.from(
    verdicts.onDidChange(greet),
    vscode.window.onDidChangeActiveTextEditor(greet),
    // A document can outlive its tab.
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const { input } of closed) {
        if (input instanceof vscode.TabInputText) greeted.delete(input.uri.toString());
      }
    }),
  );
}

/** Never away from a place that the user chose, by a search result or by scrolling. A paste leaves the caret at the end. */
function mayReveal({ document, selection, visibleRanges }: vscode.TextEditor): boolean {
  const isAtStart = document.offsetAt(selection.active) === 0 && !visibleRanges[0]?.start.line;
  const isPasted = document.isUntitled && selection.active.line === document.lineCount - 1;
  return (isAtStart || isPasted) && vscode.workspace.getConfiguration("logwhy").get("revealOnOpen", true);
}

async function offerReadableView(log: vscode.TextDocument): Promise<void> {
  const message = `${nameOf(log.uri)} has lost its line breaks. The readable view restores them.`;
  if (await vscode.window.showInformationMessage(message, "Open Readable View")) {
    await vscode.window.showTextDocument(log);
    await vscode.commands.executeCommand("logwhy.openReadableView");
  }
}
