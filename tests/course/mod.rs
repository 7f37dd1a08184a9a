//! What the tests of the notebooks, the book and the browser share: the course as it lies on disk.

// Each of those tests is a crate of its own, and uses only a part of this module.
#![allow(dead_code)]

#[path = "../../src/cell.rs"]
pub mod cell;
pub mod folders;
pub mod installation;
pub mod kernel;
pub mod markdown;
pub mod notebook;
pub mod process;

use anyhow::{Result, ensure};

/// Fails with every problem at once, so that one run is enough to mend them all.
pub fn expect_none(problems: Vec<String>) -> Result<()> {
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(())
}
