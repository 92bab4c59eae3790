import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

function program(): string {
  return vscode.workspace.getConfiguration("statedef").get("path", "statedef");
}

/** The number of the action that the cursor is in or under. */
function actionAtCursor(editor: vscode.TextEditor): string {
  const above = editor.document.getText(new vscode.Range(0, 0, editor.selection.active.line + 1, 0));
  return [...above.matchAll(/^\s*\[begin action +(\d+)/gim)].at(-1)?.[1] ?? "0";
}

const commands: Record<string, (definition: string, editor: vscode.TextEditor) => string[]> = {
  play: (definition) => ["play", definition, definition, "--training"],
  test: (definition) => ["test", path.dirname(definition)],
  view: (definition, editor) => ["view", definition, "--action", actionAtCursor(editor)],
};

/** Runs it as a task and not through a shell, so that a path is never read as a command. */
async function run(name: string): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const textDocument = { uri: editor?.document.uri.toString() };
  const definition = editor && (await client?.sendRequest<string | null>("statedef/character", { textDocument }));
  if (!definition) {
    void vscode.window.showWarningMessage("Open a file that a character's DEF names.");
    return;
  }
  await vscode.workspace.saveAll();
  const execution = new vscode.ProcessExecution(program(), commands[name](definition, editor));
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, name, "statedef", execution);
  await vscode.tasks.executeTask(task);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.{cns,st,cmd,air,def,sff,snd}");
  context.subscriptions.push(fileEvents);
  for (const name of Object.keys(commands)) {
    context.subscriptions.push(vscode.commands.registerCommand(`statedef.${name}`, () => run(name)));
  }
  client = new LanguageClient(
    "statedef",
    { command: program(), args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", language: "mugen" }],
      initializationOptions: { pictures: true },
      synchronize: { fileEvents },
    },
  );
  await client.start().catch(() => {
    void vscode.window.showErrorMessage(`Cannot run \`${program()}\`. Put statedef on the PATH, or set statedef.path.`);
  });
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
