//! Driving the real product: a running `start`, and the processes below it.

use crate::stage::{said, signal};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

/// Runs a command, which must succeed, and gives its standard output.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", said(&output));
    String::from_utf8_lossy_owned(output.stdout)
}

/// A running `start`.
pub struct Lab {
    pub launcher: Child,
    pub address: String,
}

impl Lab {
    pub fn start(command: &mut Command) -> Lab {
        let mut launcher = command.arg("--no-browser").stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(launcher.stdout.as_mut().unwrap()).lines();
        let address = lines.map_while(Result::ok).find(|line| line.contains("http://"));
        let address = address.expect("start prints an address").trim().to_string();
        Lab { launcher, address }
    }

    pub fn host(&self) -> &str {
        self.address.split('/').nth(2).unwrap()
    }

    pub fn request(&self, method_and_path: &str, with_token: bool, body: &str) -> String {
        let host = self.host();
        let token = if with_token { self.address.split_once("token=").unwrap().1 } else { "" };
        let mut stream = TcpStream::connect(host).unwrap();
        let headers = format!(
            "Host: {host}\r\nAuthorization: token {token}\r\nContent-Length: {}",
            body.len()
        );
        write!(stream, "{method_and_path} HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// Starts a kernel, as opening a notebook does.
    pub fn open(&self, name: &str) {
        let session = format!(
            r#"{{"path": "notebooks/{name}.ipynb", "type": "notebook", "kernel": {{"name": "rust"}}}}"#
        );
        let response = self.request("POST /api/sessions", true, &session);
        assert!(response.starts_with("HTTP/1.1 201"), "{response}");
    }

    /// The ids of the processes below the launcher that have this in their command line.
    pub fn running(&self, words: &str) -> Vec<u32> {
        let all = descendants(self.launcher.id()).into_iter();
        all.filter(|(_, line)| line.contains(words)).map(|(process, _)| process).collect()
    }

    /// Presses Ctrl-C.
    pub fn stop(mut self) {
        signal(self.launcher.id(), libc::SIGINT);
        assert!(self.launcher.wait().unwrap().success());
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        let _ = self.launcher.kill();
        let _ = self.launcher.wait();
    }
}

/// Every process below this one, with its command line.
pub fn descendants(ancestor: u32) -> Vec<(u32, String)> {
    let table = succeeds(Command::new("ps").args(["-A", "-ww", "-o", "pid=,ppid=,args="]));
    let mut found = vec![(ancestor, String::new())];
    let mut next = 0;
    while let Some(&(parent, _)) = found.get(next) {
        for line in table.lines() {
            let mut numbers = line.split_whitespace().map(str::parse::<u32>);
            if let (Some(Ok(process)), Some(Ok(its_parent))) = (numbers.next(), numbers.next())
                && its_parent == parent
            {
                found.push((process, line.to_string()));
            }
        }
        next += 1;
    }
    found.split_off(1)
}

/// Gives this thread, and all that it starts, a network with nothing in it but loopback.
#[cfg(target_os = "linux")]
pub fn leave_the_network() {
    use std::{io, os::fd::AsRawFd};
    // SAFETY: unshare takes no pointers.
    assert_eq!(unsafe { libc::unshare(libc::CLONE_NEWNET) }, 0, "{}", io::Error::last_os_error());
    let socket = std::net::UdpSocket::bind("0.0.0.0:0").unwrap();
    // SAFETY: all zeroes is a valid request, and it outlives the call.
    let brought_up = unsafe {
        let mut request: libc::ifreq = std::mem::zeroed();
        request.ifr_name[..2].copy_from_slice(&b"lo".map(|letter| letter as libc::c_char));
        request.ifr_ifru.ifru_flags = libc::IFF_UP as libc::c_short;
        libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS, &request)
    };
    assert_eq!(brought_up, 0, "{}", io::Error::last_os_error());
}
