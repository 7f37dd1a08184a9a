//! A Jupyter kernel, driven through Jupyter's own client by `src/jupyter/probe.py`.

use super::installation::Installation;
use super::process::capture_stdout;
use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use tempfile::TempDir;

/// A running kernel. It is shut down on drop.
pub struct Kernel {
    client: Child,
    replies: BufReader<ChildStdout>,
    _settings: Option<TempDir>,
}

/// The result of running one cell.
#[derive(Deserialize)]
pub struct Output {
    /// The rich output, by MIME type.
    pub data: Value,
    pub stdout: String,
    pub stderr: String,
    /// The first error, if the cell did not compile or did not finish.
    pub error: Option<String>,
}

impl Output {
    /// The text of the rich output of type `mime_type`, or an empty string.
    pub fn get_text(&self, mime_type: &str) -> &str {
        self.data[mime_type].as_str().unwrap_or_default()
    }
}

fn create_client_command(installation: &Installation, kernel_name: &str) -> Command {
    let mut command = Command::new(&installation.python);
    command.args(["-I", "-X", "utf8", "-u", "-c", include_str!("../../src/jupyter/probe.py")]);
    command.args([kernel_name, "--relay"]).current_dir(installation.get_notebook_directory());
    command
}

impl Kernel {
    /// Starts the kernel that students use.
    pub fn start_shipped(installation: &Installation) -> Result<Kernel> {
        Kernel::start(create_client_command(installation, "rust"), None)
    }

    /// Starts evcxr_jupyter with no settings: the one on the PATH, or else the one that set-up
    /// built. Its crates are fetched first, so that a benchmark does not time the network.
    pub fn start_stock(installation: &Installation) -> Result<Kernel> {
        let labcore = installation.course.path().join("labcore");
        capture_stdout(Command::new("cargo").args(["fetch", "--quiet"]).current_dir(&labcore))?;
        fs::remove_file(labcore.join("Cargo.lock"))?;

        let settings = tempfile::tempdir()?;
        let program = which::which("evcxr_jupyter").unwrap_or_else(|_| installation.evcxr.clone());
        let kernelspec = json!({
            "argv": [program, "--control_file", "{connection_file}"],
            "display_name": "Stock",
            "language": "rust",
        });
        fs::create_dir_all(settings.path().join("kernels/stock"))?;
        fs::write(settings.path().join("kernels/stock/kernel.json"), kernelspec.to_string())?;
        let mut command = create_client_command(installation, "stock");
        command.env("JUPYTER_PATH", settings.path()).env("EVCXR_CONFIG_DIR", settings.path());
        command.env("CARGO_NET_OFFLINE", "true");
        Kernel::start(command, Some(settings))
    }

    /// Returns immediately. As in a notebook, the first cell waits until the kernel is ready.
    fn start(mut command: Command, settings: Option<TempDir>) -> Result<Kernel> {
        let mut client = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(client.stdout.take().context("stdout is piped")?);
        Ok(Kernel { client, replies, _settings: settings })
    }

    /// Runs `code` as a new cell. Cargo's progress lines are removed from its stderr.
    pub fn run_cell(&mut self, code: &str) -> Result<Output> {
        const EXITED: &str = "the kernel has exited; its stderr is above";
        let input = self.client.stdin.as_mut().context("stdin is piped")?;
        input.write_all(format!("{}\n", json!(code)).as_bytes()).context(EXITED)?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let mut output: Output = serde_json::from_str(&reply).context(EXITED)?;
        let lines = output.stderr.split_inclusive('\n');
        output.stderr = lines.filter(|line| !line.trim_start().starts_with("Compiling ")).collect();
        Ok(output)
    }

    /// The id of the client process, from which all of the kernel's processes descend.
    pub fn get_process_id(&self) -> u32 {
        self.client.id()
    }
}

impl Drop for Kernel {
    fn drop(&mut self) {
        // `wait` closes the client's stdin, and the client then shuts the kernel down.
        let _ = self.client.wait();
    }
}
