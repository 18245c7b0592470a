// VS Code drops a hover's links to untitled editors and views, so these become commands.

import * as vscode from "vscode";
import { isLog, show, VIEW_SCHEME } from "./logs";

export const FOLLOW_LINK = "logwhy.followLink";
const LINK = new RegExp(`(?<!\\\\)\\]\\(<?((?:untitled|${VIEW_SCHEME}):[^\\s#<>]*)#L(\\d+)(?:,(\\d+))?>?\\)`, "g");

export function withWorkingLinks(hover: vscode.Hover | null | undefined): vscode.Hover | null | undefined {
  for (const content of hover?.contents ?? []) {
    if (!(content instanceof vscode.MarkdownString)) continue;
    content.value = content.value.replace(LINK, (_, uri: string, line: string, column?: string) => {
      // Base64, because VS Code percent-decodes a command's arguments more than once.
      const place = [Buffer.from(uri).toString("base64url"), Number(line) - 1, Number(column ?? 1) - 1];
      return `](command:${FOLLOW_LINK}?${encodeURIComponent(JSON.stringify(place))} "Go to this line")`;
    });
    content.isTrusted = { enabledCommands: [FOLLOW_LINK] };
  }
  return hover;
}

/** A hover quotes untrusted text, so all that its links can do is move within a log that is open. */
export async function followLink(encodedUri: string, line: number, character: number): Promise<void> {
  const uri = vscode.Uri.parse(Buffer.from(encodedUri, "base64url").toString()).toString();
  const log = vscode.workspace.textDocuments.find((document) => isLog(document) && document.uri.toString() === uri);
  if (log) show(await vscode.window.showTextDocument(log), new vscode.Range(line, character, line, character));
}
