//! The `matchbox-lab` command, run as a user runs it.
//!
//! Most tests give it stand-ins for cargo, Python and the kernel, so they install nothing. Those in
//! `real`, `installed`, `download`, `pack`, `hub` and `computer_room` use the real ones, and are ignored unless
//! asked for. The stand-in is a shell script and the tests send signals, so they run on Unix only.
#![cfg(unix)]

#[cfg(target_os = "linux")]
mod computer_room;
#[path = "../course/mod.rs"]
mod course;
mod doctor;
mod download;
mod handing_out;
#[cfg(target_os = "linux")]
mod hub;
mod installed;
mod kernel;
mod lab;
#[cfg(target_os = "linux")]
mod pack;
mod real;
mod release;
mod setup;
mod sharing;
mod stage;
