//! The real installation, in `MATCHBOX_LAB_HOME` or the default location, with a new course directory.

use super::process::capture_stdout;
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// The paths that `doctor` reports, and a course directory that is deleted on drop.
pub struct Installation {
    pub home: PathBuf,
    pub builds: PathBuf,
    pub python: PathBuf,
    pub evcxr: PathBuf,
    pub course: TempDir,
}

impl Installation {
    /// Runs `setup` and `doctor`. `create_command` returns a command that starts `matchbox-lab`.
    pub fn set_up(create_command: impl Fn() -> Command) -> Result<Installation> {
        let course = tempfile::tempdir()?;
        capture_stdout(create_command().args(["setup", "--dir"]).arg(course.path()))?;
        let report = capture_stdout(create_command().args(["doctor", "--json"]))?;
        let report: Value = serde_json::from_str(&report)?;
        let parse_path =
            |value: &Value| value.as_str().map(PathBuf::from).context("doctor omitted a path");
        let mut checks = report["checks"].as_array().into_iter().flatten();
        let builds = checks.find(|check| check["name"] == "builds").unwrap_or(&Value::Null);
        Ok(Installation {
            home: parse_path(&report["home"])?,
            builds: parse_path(&builds["detail"])?,
            python: parse_path(&report["python"])?,
            evcxr: parse_path(&report["kernel"])?,
            course,
        })
    }

    /// The working directory of every kernel, where labcore saves progress and machines.
    pub fn get_notebook_directory(&self) -> PathBuf {
        self.course.path().join("notebooks")
    }
}
