//! Running other programs from a test.

use anyhow::{Context, Result, ensure};
use std::process::Command;

/// The stdout of `command`, or an error that contains its stderr.
pub fn capture_stdout(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{stderr}");
    Ok(String::from_utf8_lossy_owned(output.stdout))
}
