//! Failures as the user meets them: a cause, and a cure.

use std::fmt;

/// Something went wrong, and this is what to do about it.
#[derive(Debug)]
pub struct Problem {
    pub cause: String,
    pub cure: String,
}

/// An error that names its own cure.
pub fn problem(cause: impl Into<String>, cure: impl Into<String>) -> anyhow::Error {
    anyhow::Error::new(Problem { cause: cause.into(), cure: cure.into() })
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Problem: {}\nCure: {}", self.cause, self.cure)
    }
}

impl std::error::Error for Problem {}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Problem {
        error.downcast().unwrap_or_else(|error| {
            let cause = format!("{error:#}");
            Problem { cure: cure_for(&cause).to_string(), cause }
        })
    }
}

pub const FULL_DISK: &str = "The disk is full. Free some space, or set MATCHBOX_LAB_HOME to a \
    folder on another disk. Then run the command again.";

pub const NO_NETWORK: &str = "The download failed. The first set-up needs the internet: connect, \
    and run the command again. Behind a school's proxy, set HTTPS_PROXY to its address first.";

pub const NO_LINKER: &str = if cfg!(windows) {
    "This Rust needs Visual Studio's linker. Get rustup from https://rustup.rs, and run the command \
     again while online: it then fetches a Rust that has a linker of its own."
} else if cfg!(target_os = "macos") {
    "Rust needs a linker. Run `xcode-select --install`."
} else {
    "Rust needs a linker. Install your system's C compiler: on Debian or Ubuntu, \
     `sudo apt install build-essential`."
};

pub const NO_VENV: &str = "This Python cannot make a virtual environment. On Debian or Ubuntu, \
    run `sudo apt install python3-venv`; elsewhere, install Python from https://www.python.org.";

pub const BLOCKED: &str = "This system blocks newly built programs, and every cell is one. Ask \
    its administrator to allow programs in the folder named above, or set MATCHBOX_LAB_HOME and \
    MATCHBOX_LAB_BUILDS to folders where they are allowed.";

pub const READ_ONLY: &str = "Choose a folder that you may write to: `--dir` for the course, \
    MATCHBOX_LAB_HOME for the tools.";

pub const BUSY_PORT: &str =
    "Choose another with `--port`, or leave that out and a free one is found for you.";

const UNKNOWN: &str = "Run the command again. If it fails in the same way, run \
    `matchbox-lab doctor`, and see Troubleshooting in the book.";

/// What other programs say when they fail, and the cure. The first match wins, so causes come
/// before their symptoms: a full disk also makes the linker fail.
const SIGNS: &[(&[&str], &str)] = &[
    (&["no space left", "not enough space", "quota exceeded"], FULL_DISK),
    (
        &["sigkill", "out of memory", "memory allocation of"],
        "The computer ran out of memory. Close other programs, set CARGO_BUILD_JOBS to 1, and \
         run the command again.",
    ),
    (&["linker `", "xcode-select", "failed to find tool"], NO_LINKER),
    (&["ensurepip", "no module named venv"], NO_VENV),
    (&["requires rustc"], "Rust is too old. Run `rustup update stable`."),
    (&["port is taken"], BUSY_PORT),
    (
        &["long path support", "filename or extension is too long"],
        "Windows limits the length of a path. Set MATCHBOX_LAB_HOME to a folder with a short one.",
    ),
    (
        &["no locks available"],
        "This network drive cannot lock files. Set MATCHBOX_LAB_HOME to a folder on this \
         computer's own disk.",
    ),
    (
        &["certificate"],
        "This network inspects secure connections. Ask its administrator for its certificate, \
         and set CARGO_HTTP_CAINFO and PIP_CERT to that file.",
    ),
    (
        &[
            "resolve host",
            "resolve proxy",
            "not connect",
            "failed to connect",
            "connection refused",
            "newconnectionerror",
            "proxyerror",
            "name resolution",
            "dns error",
            "network is unreachable",
            "spurious network error",
            "failed to download",
            "could not download",
            "from versions: none",
            "read timed out",
        ],
        NO_NETWORK,
    ),
    (
        &[
            "never executed",
            "failed to map segment",
            "group policy",
            "application control",
            "a virus",
        ],
        BLOCKED,
    ),
    (&["permission denied", "access is denied", "read-only file system"], READ_ONLY),
];

/// The cure for a failure, judging by its own words.
pub fn cure_for(failure: &str) -> &'static str {
    let failure = failure.to_lowercase();
    let known = SIGNS.iter().find(|(signs, _)| signs.iter().any(|sign| failure.contains(sign)));
    known.map_or(UNKNOWN, |(_, cure)| cure)
}
