//! A list of files, and how it is written as a ZIP or a tar.

use crate::files::{self, At};
use crate::problem::problem;
use crate::process;
use crate::progress::Counter;
use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;

/// Everything is in this one folder.
const TOP: &str = "matchbox-lab";

/// Windows 10 opens only the one, and not every Linux has a program for it.
#[derive(Clone, Copy)]
pub enum Kind {
    Zip,
    Tar,
}

impl Kind {
    pub fn of(file: &Path) -> Result<Kind> {
        match file.to_string_lossy().to_lowercase() {
            name if name.ends_with(".zip") => Ok(Kind::Zip),
            name if name.ends_with(".tar.gz") || name.ends_with(".tgz") => Ok(Kind::Tar),
            _ => Err(problem(
                format!("The name {} does not say what kind of archive to make.", file.display()),
                "End it in .zip, or in .tar.gz.",
            )),
        }
    }
}

pub enum Source {
    File(PathBuf),
    Text(String),
    Program(Vec<u8>),
}

/// By their names in the archive. A later file takes the place of an earlier one.
#[derive(Default)]
pub struct Contents(BTreeMap<String, Source>);

impl Contents {
    pub fn put(&mut self, name: &Path, source: Source) {
        let steps = Path::new(TOP).iter().chain(name).map(|step| step.to_string_lossy());
        self.0.insert(Vec::from_iter(steps).join("/"), source);
    }

    /// Adds a file or a folder, if it is there. `wanted` is asked about each path within it.
    /// A link becomes a copy, since it might lead out of the pack, and Windows would not make it.
    pub fn add(&mut self, from: &Path, to: &Path, wanted: impl Fn(&Path) -> bool) -> Result<()> {
        let within = |path: &Path| path.strip_prefix(from).unwrap_or(path).to_owned();
        let entries = from.exists().then(|| WalkDir::new(from)).into_iter().flat_map(|all| {
            all.into_iter()
                .filter_entry(|entry| entry.depth() == 0 || wanted(&within(entry.path())))
        });
        for entry in entries {
            let path = entry?.into_path();
            if path.is_file() {
                self.put(&to.join(within(&path)), Source::File(path));
            }
        }
        Ok(())
    }

    /// Writes the archive whole or not at all.
    pub fn write(&self, file: &Path, kind: Kind) -> Result<()> {
        files::replace(file, |draft| match kind {
            Kind::Zip => self.as_zip(BufWriter::new(draft))?.flush(),
            Kind::Tar => self.as_tar(BufWriter::new(draft))?.flush(),
        })
    }

    fn as_zip<'a>(&self, file: BufWriter<&'a mut File>) -> io::Result<BufWriter<&'a mut File>> {
        let mut zip = zip::ZipWriter::new(file);
        self.each(|name, mode, bytes| {
            zip.start_file(name, zip::write::SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(bytes)
        })?;
        Ok(zip.finish()?)
    }

    fn as_tar<W: Write>(&self, file: W) -> io::Result<W> {
        let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        self.each(|name, mode, bytes| {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(mode);
            header.set_mtime(now);
            header.set_uid(0);
            header.set_gid(0);
            tar.append_data(&mut header, name, bytes)
        })?;
        tar.into_inner()?.finish()
    }

    /// Every account may read each file, whatever the umask under which it was installed.
    fn each(&self, mut add: impl FnMut(&str, u32, &[u8]) -> io::Result<()>) -> io::Result<()> {
        let counter = Counter::new(self.0.len(), "files packed");
        for (name, source) in &self.0 {
            match source {
                Source::File(path) => {
                    let bytes = fs::read(path).at(path).map_err(io::Error::other)?;
                    add(name, if is_a_program(path) { 0o755 } else { 0o644 }, &bytes)?;
                }
                Source::Text(text) => add(name, 0o644, text.as_bytes())?,
                Source::Program(bytes) => add(name, 0o755, bytes)?,
            }
            if process::interrupted() {
                return Err(io::Error::other("interrupted"));
            }
            counter.add(1);
        }
        Ok(())
    }
}

#[cfg(unix)]
fn is_a_program(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|found| found.permissions().mode() & 0o100 != 0)
}

/// Windows goes by a file's name.
#[cfg(not(unix))]
fn is_a_program(_: &Path) -> bool {
    false
}
