//! One test thread's course directory and kernel.

use crate::course::folders::files_below;
use crate::course::installation::Installation;
use crate::course::kernel::Kernel;
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

/// Reuses one kernel from test to test, because starting one takes as long as many cells.
#[derive(Default)]
pub struct Worker {
    /// Whether to run evcxr_jupyter with no settings, instead of the kernel that students use.
    uses_stock_kernel: bool,
    // Declared before `installation`, so that it exits before its directory is deleted.
    kernel: Option<Kernel>,
    installation: Option<Installation>,
}

impl Worker {
    /// A worker for evcxr_jupyter with no settings.
    pub fn with_stock_kernel() -> Worker {
        Worker { uses_stock_kernel: true, ..Worker::default() }
    }

    /// Returns a kernel with no variables, functions or saved files, and its working directory.
    pub fn reset_kernel(&mut self) -> Result<(&mut Kernel, PathBuf)> {
        let installation = match self.installation.take() {
            Some(installation) => installation,
            None => Installation::set_up(|| Command::new(env!("CARGO_BIN_EXE_matchbox-lab")))?,
        };
        let installation = self.installation.insert(installation);
        let cleared = self.kernel.take().and_then(|mut kernel| {
            let output = kernel.run_cell(":clear").ok()?;
            output.error.is_none().then_some(kernel)
        });
        let kernel = match cleared {
            Some(kernel) => kernel,
            None if self.uses_stock_kernel => Kernel::start_stock(installation)?,
            None => Kernel::start_shipped(installation)?,
        };
        let directory = installation.get_notebook_directory();
        files_below(&directory).into_iter().try_for_each(std::fs::remove_file)?;
        Ok((self.kernel.insert(kernel), directory))
    }
}
