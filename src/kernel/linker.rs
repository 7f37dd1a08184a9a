//! Links a cell with the linker that comes with Rust.
//!
//! Rust usually asks a C compiler to call the linker, and installing one takes an administrator. But a
//! cell is only a library, which is loaded into a program that is running already. All that it needs of
//! the system is the names of a few other libraries. On Windows the `gnullvm` toolchain sees to that.

use crate::files;
use crate::home::Home;
use crate::install::rust;
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::process::Command;

/// In the build folder.
const STAND_INS: &str = "system";

/// What Rust asks the linker for on Linux, and the version of each that any glibc system has.
const LINUX: [(&str, u8); 7] =
    [("c", 6), ("dl", 2), ("gcc_s", 1), ("m", 6), ("pthread", 0), ("rt", 1), ("util", 1)];

/// On macOS those are all one library. This describes it as Apple's tools do, but lists no functions.
const MACOS: &str = "--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos, x86_64-macos ]
install-name: /usr/lib/libSystem.B.dylib
...
";

/// What to tell rustc. Nothing, where it has to use the system's linker.
/// `library` is the folder of Rust's standard library.
pub fn arguments(home: &Home, folder: &Path, library: Option<&Path>) -> Result<Vec<String>> {
    let stand_ins = folder.join(STAND_INS);
    files::remove(&stand_ins)?;
    // A system's own package of Rust may leave it out.
    let has_linker = library.is_some_and(|it| it.with_file_name("bin/rust-lld").exists());
    let flavour = if let Some(system) = glibc_folder().filter(|_| has_linker) {
        for (name, version) in LINUX {
            let script = format!("INPUT(\"{system}/lib{name}.so.{version}\")");
            files::write(&stand_ins.join(format!("lib{name}.so")), script)?;
        }
        "-Clinker-flavor=ld.lld"
    } else if cfg!(target_os = "macos") && home.is_a_pack() {
        for name in ["System", "c", "iconv", "m"] {
            files::write(&stand_ins.join(format!("lib{name}.tbd")), MACOS)?;
        }
        "-Clinker-flavor=ld64.lld -Clink-arg=-undefined -Clink-arg=dynamic_lookup"
    } else {
        return Ok(Vec::from_iter(rust::windows_linker()));
    };
    let words = format!("-Clinker=rust-lld -Lnative=../{STAND_INS} {flavour}");
    Ok(words.split(' ').map(String::from).collect())
}

/// Otherwise rustc asks macOS where Apple's tools are, and macOS offers to install them.
pub fn point(rustc: &mut Command, folder: &Path) {
    rustc.envs(Some(folder.join(STAND_INS)).filter(|it| it.exists()).map(|it| ("SDKROOT", it)));
}

/// The folder from which this program got its C library, if that has all the others too.
fn glibc_folder() -> Option<String> {
    let loaded = fs::read_to_string("/proc/self/maps").ok()?;
    let line = loaded.lines().find_map(|line| line.strip_suffix("/libc.so.6"))?;
    let folder = &line[line.find('/')?..];
    let has = |(name, version)| Path::new(&format!("{folder}/lib{name}.so.{version}")).exists();
    LINUX.into_iter().all(has).then(|| folder.to_string())
}
