//! The limits that Linux puts on this process's memory.

use std::fs;
use std::path::Path;

/// The limit that `ulimit -v` sets, in bytes. It applies to each process separately.
pub fn get_address_space_limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    None
}

/// The lowest limit, in bytes, of this process's control group and the groups above it.
pub fn get_cgroup_limit() -> Option<u64> {
    find_limit(Path::new("/sys/fs/cgroup"), &fs::read_to_string("/proc/self/cgroup").ok()?)
}

/// `membership` is the text of `/proc/self/cgroup`, and `mount` is where the groups are mounted.
fn find_limit(mount: &Path, membership: &str) -> Option<u64> {
    let groups = membership.lines().filter_map(|line| {
        let (controller, group) = line.split_once(':')?.1.split_once(":/")?;
        match controller {
            "" => Some((mount.to_path_buf(), group, "memory.max")),
            "memory" => Some((mount.join("memory"), group, "memory.limit_in_bytes")),
            _ => None,
        }
    });
    let files = groups.flat_map(|(root, group, file)| {
        Path::new(group).ancestors().map(move |ancestor| root.join(ancestor).join(file))
    });
    files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_of_any_enclosing_group_applies() -> anyhow::Result<()> {
        let mount = tempfile::tempdir()?;
        for (file, limit) in [
            ("school/memory.max", "1000\n"),
            ("school/teacher/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "3000\n"),
            ("memory/job/memory.limit_in_bytes", "2000\n"),
        ] {
            crate::files::write(&mount.path().join(file), limit)?;
        }
        assert_eq!(find_limit(mount.path(), "0::/school/teacher\n"), Some(1000));
        assert_eq!(find_limit(mount.path(), "4:memory:/job\n1:cpu:/school\n0::/\n"), Some(2000));
        assert_eq!(find_limit(mount.path(), "0::/\n"), None);
        Ok(())
    }
}
