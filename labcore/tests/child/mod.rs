//! Running part of a test in a process of its own, to read what it prints or to cut it off.

use std::process::Command;

const MARK: &str = "LABCORE_TEST_CHILD";

/// A command that runs the test called `test` again. There, this call does `work` and exits.
pub fn doing(test: &str, work: impl FnOnce()) -> Command {
    if std::env::var_os(MARK).is_some() {
        work();
        std::process::exit(0);
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([test, "--exact", "--nocapture"]).env(MARK, "1");
    command
}
