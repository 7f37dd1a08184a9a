//! The kernel's download, from a mock release served over HTTPS on loopback.

// On other systems, SSL_CERT_FILE is not the system's trust store.
#![cfg(target_os = "linux")]

use crate::lab::succeeds;
use crate::real::{doctors_report, new_course};
use crate::stage::{KERNEL_VERSION, PROGRAM, STAND_IN, Stage, said};
use std::env::consts;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Serves the working directory with the certificate `filter.pem`, and prints its port.
const HTTPS_SERVER: &str = "
import http.server, ssl
server = http.server.HTTPServer(('127.0.0.1', 0), http.server.SimpleHTTPRequestHandler)
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain('filter.pem', 'filter.key')
server.socket = context.wrap_socket(server.socket, server_side=True)
print(server.server_port, flush=True)
server.serve_forever()";

#[test]
#[ignore = "needs the real JupyterLab's Python, and openssl"]
fn the_makers_kernel_is_used_only_if_it_is_trusted_whole_and_runs() {
    new_course();
    let python = doctors_report()["python"].as_str().unwrap().to_string();
    let site = tempfile::tempdir().unwrap();
    let request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=Filter -addext subjectAltName=IP:127.0.0.1 \
        -keyout filter.key -out filter.pem";
    succeeds(Command::new("openssl").args(request.split(' ')).current_dir(&site));
    let mut server = Command::new(&python);
    server.args(["-c", HTTPS_SERVER]).current_dir(&site);
    let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let port = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();

    let stem = format!("evcxr_jupyter-v{KERNEL_VERSION}-{}-unknown-linux-gnu", consts::ARCH);
    fs::create_dir(site.path().join(&stem)).unwrap();
    fs::copy(STAND_IN, site.path().join(&stem).join("evcxr_jupyter")).unwrap();
    succeeds(Command::new("tar").args(["-czf", "whole.tar.gz", &stem]).current_dir(&site));
    let whole = fs::read(site.path().join("whole.tar.gz")).unwrap();
    let mut wrong_crc = whole.clone();
    wrong_crc[whole.len() - 8] ^= 1;
    let mirrors = [
        ("whole", &whole[..]),
        ("wrong-crc", &wrong_crc),
        ("truncated", &whole[..whole.len() / 2]),
        ("block-page", b"<h1>This site is blocked</h1>"),
    ];
    for (mirror, archive) in mirrors {
        let directory = site.path().join(format!("{mirror}/v{KERNEL_VERSION}"));
        fs::create_dir_all(&directory).unwrap();
        fs::write(directory.join(format!("{stem}.tar.gz")), archive).unwrap();
    }

    let cases = [
        ("whole", true, KERNEL_VERSION, None),
        ("whole", false, KERNEL_VERSION, Some("certificate verify failed")),
        ("whole", true, "0.21.1", Some("does not run on this computer")),
        ("wrong-crc", true, KERNEL_VERSION, Some("is damaged")),
        ("truncated", true, KERNEL_VERSION, Some("is damaged")),
        ("block-page", true, KERNEL_VERSION, Some("is damaged")),
        ("missing", true, KERNEL_VERSION, Some("none for this system")),
    ];
    let outcomes = cases.map(|(mirror, is_trusted, version, expected_error)| {
        let stage = Stage::new();
        stage.put("real-python", &python);
        stage.put("kernel-version", &format!("evcxr_jupyter v{version}\n"));
        let mut setup = stage.program(PROGRAM);
        setup
            .arg("setup")
            .env("MATCHBOX_LAB_RELEASES", format!("https://127.0.0.1:{port}/{mirror}"));
        setup.envs(is_trusted.then(|| ("SSL_CERT_FILE", site.path().join("filter.pem"))));
        (setup.output().unwrap(), stage, expected_error)
    });
    server.kill().unwrap();
    server.wait().unwrap();

    // Windows' archive is a ZIP.
    succeeds(
        Command::new(&python).args(["-m", "zipfile", "-c", "a.zip", &stem]).current_dir(&site),
    );
    let mut download = Command::new(&python);
    download.args(["-c", include_str!("../../src/install/download.py")]);
    download.arg(format!("file://{}/a.zip", site.path().display()));
    succeeds(download.args([&format!("{stem}/evcxr_jupyter"), "extracted"]).current_dir(&site));
    assert!(fs::read(site.path().join("extracted")).unwrap() == fs::read(STAND_IN).unwrap());

    for (output, stage, expected_error) in outcomes {
        let text = said(&output);
        assert!(output.status.success() && text.contains(expected_error.unwrap_or("")), "{text}");
        let was_built = stage.calls().contains(&"build-evcxr_jupyter".to_string());
        assert_eq!(was_built, expected_error.is_some(), "{text}");
        let kernel = fs::read(stage.home.join("tools/bin/evcxr_jupyter")).unwrap();
        assert!(kernel == fs::read(STAND_IN).unwrap());
    }
}
