//! Our Jupyter: its kernelspec, its classroom settings, and how to run things in it.

use crate::home::Home;
use crate::install::python;
use crate::{embedded, files};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The same name as a stock evcxr kernel, so that the notebooks run on either.
pub const KERNEL_NAME: &str = "rust";

const EXTENSION: &str = "share/jupyter/labextensions/matchbox-lab";
/// Where `serve.py` and a class's servers look for it.
const SPARE: &str = "share/matchbox-lab/spare.py";

/// Where Jupyter's entry for the kernel goes, and what it says.
pub fn kernelspec(home: &Home, for_a_pack: bool) -> (PathBuf, Value) {
    // A pack may be read-only wherever it ends up. Jupyter fills in the entry's own folder.
    let root = if for_a_pack { Path::new("{resource_dir}/../../../../..") } else { &home.root };
    let program = home.program("matchbox-lab");
    let wrapper = root.join(program.strip_prefix(&home.root).unwrap_or(&program));
    let [wrapper, root] = [&wrapper, root].map(Path::to_string_lossy);
    let kernelspec = json!({
        "argv": [wrapper, "kernel", "--home", root, "{connection_file}"],
        "display_name": "Rust",
        "language": "rust",
        "interrupt_mode": "message",
    });
    let path = format!("share/jupyter/kernels/{KERNEL_NAME}/kernel.json");
    (home.environment().join(path), kernelspec)
}

/// Lists the kernel among this account's own, where VS Code looks, and gives the entry's folder.
/// It has a name of its own there, so that a stock evcxr kernel stays.
pub fn offer_to_vs_code(home: &Home) -> Result<PathBuf> {
    let jupyter = if cfg!(target_os = "macos") {
        dirs::home_dir().map(|home| home.join("Library/Jupyter"))
    } else {
        dirs::data_dir().map(|data| data.join("jupyter"))
    };
    let folder = jupyter.context("this account has no home folder")?.join("kernels/matchbox-lab");
    let (_, mut kernelspec) = kernelspec(home, false);
    kernelspec["display_name"] = json!("Matchbox Lab");
    files::write(&folder.join("kernel.json"), format!("{kernelspec:#}\n"))?;
    Ok(folder)
}

/// Each file that we keep in the environment. Any Jupyter run from there reads them.
fn settings(home: &Home) -> [(PathBuf, Value); 5] {
    let server = json!({
        "KernelSpecManager": { "allowed_kernelspecs": [KERNEL_NAME], "ensure_native_kernel": false },
        "MappingKernelManager": {
            "default_kernel_name": KERNEL_NAME,
            // A kernel is silent while it starts, which is slow when a whole class starts at once.
            "kernel_info_timeout": 300,
            // Only kernels that no page is connected to.
            "cull_idle_timeout": 1800,
        },
        "LabApp": {
            "extension_manager": "readonly",
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            "news_url": null,
        },
        "ServerApp": { "jpserver_extensions": { "jupyter_lsp": false } },
    });
    let page = json!({
        "disabledExtensions": {
            "@jupyterlab/apputils-extension:announcements": true,
            "@jupyterlab/debugger-extension": true,
            "@jupyterlab/extensionmanager-extension": true,
        },
    });
    let defaults = json!({
        "@jupyterlab/apputils-extension:notification": { "checkForUpdates": false, "fetchNews": "false" },
        // A lesson ends with the bell, not with Ctrl-S.
        "@jupyterlab/docmanager-extension:plugin": {
            "autosaveInterval": 20,
            "defaultViewers": { "markdown": "Markdown Preview" },
        },
        "@jupyterlab/filebrowser-extension:browser": { "showLastModifiedColumn": false },
        "@jupyterlab/notebook-extension:tracker": {
            // The compiler's messages give line numbers.
            "codeCellConfig": { "lineNumbers": true },
            "autoStartDefaultKernel": true,
            // Otherwise a cell run in the moment before its kernel exists is dropped without a word.
            "enableKernelInitNotification": true,
            // A double click on a word of the course's text selects it, and no more.
            "showEditorForReadOnlyMarkdown": false,
            "showLockForReadOnlyCells": false,
            // Closing a room gives its memory back.
            "kernelShutdown": true,
        },
    });
    let package = json!({
        "name": "matchbox-lab",
        "version": env!("CARGO_PKG_VERSION"),
        "jupyterlab": { "_build": { "load": "typing.js", "extension": "./extension" } },
    });
    let environment = home.environment();
    [
        kernelspec(home, home.is_a_pack()),
        (environment.join("etc/jupyter/jupyter_server_config.json"), server),
        (environment.join("etc/jupyter/labconfig/page_config.json"), page),
        (environment.join("share/jupyter/lab/settings/overrides.json"), defaults),
        (environment.join(EXTENSION).join("package.json"), package),
    ]
}

pub fn configure(home: &Home) -> Result<()> {
    let settings = settings(home).map(|(path, value)| (path, format!("{value:#}\n")));
    settings.into_iter().try_for_each(|(path, text)| files::write(&path, text))?;
    files::write(&home.environment().join(EXTENSION).join("typing.js"), include_str!("typing.js"))?;
    files::write(&home.environment().join(SPARE), include_str!("spare.py"))?;
    files::write_all(&home.relay(), &embedded::relay())
}

/// Whether the kernelspec and the wrapper that it names are in place.
pub fn has_kernelspec(home: &Home) -> bool {
    let (path, kernelspec) = kernelspec(home, home.is_a_pack());
    files::holds(&path, format!("{kernelspec:#}\n")) && home.program("matchbox-lab").is_file()
}

/// Runs a Python script in our environment, apart from the user's own Jupyter settings and kernels.
pub fn script(home: &Home, source: &str) -> Command {
    let mut command = python::command(&home.python());
    for (name, _) in std::env::vars_os() {
        // JupyterHub's variables tell live boards how to reach the kernel.
        let text = name.to_string_lossy();
        if text.starts_with("JUPYTER") && !text.starts_with("JUPYTERHUB") {
            command.env_remove(&name);
        }
    }
    let own = home.own.join("jupyter");
    command
        .env("JUPYTER_CONFIG_DIR", own.join("config"))
        .env("JUPYTER_DATA_DIR", own.join("data"))
        .args(["-u", "-c", source]);
    command
}

/// Runs cells on the course's kernel, as a notebook in `course` would. See `probe.py`.
pub fn probe(home: &Home, course: &Path) -> Command {
    let mut command = script(home, include_str!("probe.py"));
    command.arg(KERNEL_NAME).current_dir(course.join("notebooks"));
    command
}

/// Runs JupyterLab until its standard input closes. See `serve.py`.
pub fn server(home: &Home) -> Command {
    script(home, include_str!("serve.py"))
}
