// Lets one compiled program replay many cell runs. `replay.py` is the other side.
mod matchbox_lab_replay {
    use std::io::{Read, Write};
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static ENDED_EARLY: AtomicBool = AtomicBool::new(false);

    /// What `?` turns any error into.
    pub struct Error;

    impl<T: std::fmt::Debug> From<T> for Error {
        fn from(_: T) -> Error {
            Error
        }
    }

    /// Runs a step that binds nothing, and notes whether it panicked or returned an error.
    pub fn attempt(step: impl FnOnce() -> std::result::Result<(), Error>) {
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(step));
        ENDED_EARLY.store(!result.is_ok_and(|result| result.is_ok()), Relaxed);
    }

    /// Reports how the last step ended, and waits while the relay replays clicks and prepares the
    /// next step. Returns that step's number.
    pub fn wait_for_step() -> usize {
        let (port, token) = ADDRESS;
        let mut stream = std::net::TcpStream::connect(("127.0.0.1", port)).unwrap();
        let report = format!("{token} {}\n", ENDED_EARLY.swap(false, Relaxed));
        stream.write_all(report.as_bytes()).unwrap();
        let mut number = String::new();
        stream.read_to_string(&mut number).unwrap();
        number.parse().unwrap()
    }
}
