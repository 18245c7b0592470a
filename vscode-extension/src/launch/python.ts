// Finding a Python that is new enough for the server.

import * as vscode from "vscode";
import { configured, onPath, Program, run, SetupError } from "./programs";

const NAMES = ["python3", "python", "py", "python3.15", "python3.14", "python3.13", "python3.12", "python3.11"];
const CHECK = "import sys; print(sys.version.split()[0]); sys.exit(sys.version_info < (3, 11))";

/** In isolated mode Python imports nothing from the current folder or PYTHONPATH. */
export function isolated(python: string, ...args: string[]): Program {
  return { command: python, args: ["-I", ...args] };
}

export async function findPython(cwd: string, output: vscode.OutputChannel): Promise<string> {
  const chosen = configured("pythonPath");
  for (const python of chosen ? [chosen] : NAMES.flatMap(onPath)) {
    const check = await run(isolated(python), ["-c", CHECK], cwd);
    output.appendLine(`   Python at ${python}: ${check.output}${check.succeeded ? "" : " (not usable)"}`);
    if (check.succeeded) return python;
  }
  throw new SetupError(
    chosen
      ? `logwhy needs Python 3.11 or later, and ${chosen} is not that. Correct or clear logwhy.pythonPath.`
      : "logwhy needs Python 3.11 or later, and found none on PATH. Install it, or set logwhy.pythonPath.",
  );
}
