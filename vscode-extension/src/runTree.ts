// A whole run as a tree: each cause once, with the jobs that it hit.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { reportingFailure } from "./failures";
import { show } from "./logs";
import { Server } from "./server";
import { toRange } from "./verdicts";
import { View, Views } from "./views";

const TREE = "logwhy.run";
const OPEN_JOB = "logwhy.openJob";
const MOST_EXPANDED = 8;

interface RunCause {
  message: string;
  explanation: string;
  confidence: string;
  fingerprint: string;
  jobs: { name: string; log: number }[];
}

interface Run {
  text: string;
  causes: RunCause[];
  unreadable: { name: string; error: string }[];
}

type Row = vscode.TreeItem & { children?: Row[] };

export function registerRunTree(server: Server, views: Views): vscode.Disposable {
  let rows: Row[] = [];
  const changed = new vscode.EventEmitter<void>();
  const tree = vscode.window.createTreeView<Row>(TREE, {
    treeDataProvider: { onDidChangeTreeData: changed.event, getTreeItem: (row) => row, getChildren: (row) => (row ? row.children : rows) },
  });
  const display = async (run?: Run) => {
    rows = run ? [...run.causes.map((cause) => causeRow(cause, run)), ...run.unreadable.map(unreadableRow)] : [];
    tree.message = run?.text;
    changed.fire();
    await vscode.commands.executeCommand("setContext", "logwhy.hasRun", Boolean(run));
  };
  const analyse = (choose: () => Promise<string | undefined>) =>
    reportingFailure(async () => {
      const address = await choose();
      if (!address) return;
      await display(await server.run<Run>("checkRun", address));
      await vscode.commands.executeCommand(`${TREE}.focus`);
    });
  const openJob = async (log: number, fingerprint: string) => {
    const view = await server.run<View & { range: lsp.Range | null }>("getRunLog", log, fingerprint);
    const editor = await views.open(view);
    if (view.range) show(editor, toRange(view.range));
  };
  return vscode.Disposable.from(
    tree,
    changed,
    vscode.commands.registerCommand("logwhy.analyseRun", (uri?: vscode.Uri) => analyse(async () => (uri ?? (await chooseRun()))?.toString())),
    vscode.commands.registerCommand("logwhy.analyseLink", () => analyse(askForLink)),
    vscode.commands.registerCommand("logwhy.closeRun", async () => {
      // Or the panel would move on to its terminal, and start a shell.
      if (tree.visible) await vscode.commands.executeCommand("workbench.action.closePanel");
      await display();
    }),
    vscode.commands.registerCommand(OPEN_JOB, (log: number, fingerprint: string) => reportingFailure(() => openJob(log, fingerprint))),
    // A job's number means nothing to the next server.
    server.onDidChangeState(() => server.state !== "running" && display()),
  );
}

function causeRow({ message, explanation, confidence, fingerprint, jobs }: RunCause, run: Run): Row {
  const opening = (log: number) => ({ title: "Open", command: OPEN_JOB, arguments: [log, fingerprint] });
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const isSure = confidence !== "low";
  return {
    label: message,
    description: jobs.length > 1 ? `${jobs.length} jobs` : undefined,
    tooltip: `${message}\n\n${explanation}\n\n${confidence} confidence`,
    iconPath: new vscode.ThemeIcon(isSure ? "error" : "question", isSure ? new vscode.ThemeColor("errorForeground") : undefined),
    collapsibleState: run.causes.length <= MOST_EXPANDED && jobs.length <= MOST_EXPANDED ? Expanded : Collapsed,
    command: jobs[0] && opening(jobs[0].log),
    children: jobs.map(({ name, log }) => ({ label: name, iconPath: new vscode.ThemeIcon("output"), command: opening(log) })),
  };
}

function unreadableRow({ name, error }: Run["unreadable"][number]): Row {
  return { label: name, description: `cannot be read: ${error}`, iconPath: new vscode.ThemeIcon("warning") };
}

/** Windows and Linux have no dialog that takes either a file or a folder. */
async function chooseRun(): Promise<vscode.Uri | undefined> {
  const kinds = [
    { label: "A file", description: "a run's .zip archive, or the output of gh run view --log", isFolder: false },
    { label: "A folder of logs", isFolder: true },
  ];
  const kind = await vscode.window.showQuickPick(kinds, { title: "Where are the run's logs?" });
  return kind && (await vscode.window.showOpenDialog({ canSelectFiles: !kind.isFolder, canSelectFolders: kind.isFolder }))?.[0];
}

async function askForLink(): Promise<string | undefined> {
  const link = await vscode.window.showInputBox({
    title: "The address of a GitHub Actions run or job",
    placeHolder: "https://github.com/OWNER/REPO/actions/runs/NUMBER",
    prompt: "Its logs are fetched by your own gh.",
    ignoreFocusOut: true,
  });
  return link?.trim();
}
