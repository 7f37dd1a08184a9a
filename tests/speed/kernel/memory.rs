//! The memory that a family of processes holds, on systems that have `ps`.

use crate::course::process::capture_stdout;
use std::process::Command;

/// The megabytes of all that descend from this process.
pub fn below(ancestor: u32) -> Option<f64> {
    let table = capture_stdout(Command::new("ps").args(["-A", "-o", "pid=,ppid=,rss="])).ok()?;
    let numbers = |line: &str| line.split_whitespace().flat_map(str::parse).collect();
    let rows: Vec<Vec<u32>> = table.lines().map(numbers).collect();
    let (mut parents, mut kibibytes) = (vec![ancestor], 0);
    while let Some(parent) = parents.pop() {
        for child in rows.iter().filter(|row| row.len() == 3 && row[1] == parent) {
            parents.push(child[0]);
            kibibytes += own_share(child[0]).unwrap_or(child[2]);
        }
    }
    Some(f64::from(kibibytes) * 1024.0 / 1e6)
}

/// Linux can divide shared memory among those who share it, where `ps` counts it for each.
fn own_share(process: u32) -> Option<u32> {
    let sums = std::fs::read_to_string(format!("/proc/{process}/smaps_rollup")).ok()?;
    let line = sums.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    line.split_whitespace().next()?.parse().ok()
}
