//! The class server's self-signed certificate.

use super::tool;
use crate::files::{self, At};
use anyhow::Result;
use std::fs;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

/// The longest validity that Apple's systems accept for a certificate that a user has trusted.
const VALIDITY_DAYS: u32 = 825;

/// A certificate with less validity left than this is replaced. The check runs only when the server
/// starts, and a server may then run for a whole school year.
const RENEWAL_DAYS: u32 = 365;

/// Returns the paths of the certificate and the private key for `host`, in `directory`.
///
/// They are created if the certificate is missing, lacks `serverAuth`, or is due for renewal.
pub fn get_or_create(directory: &Path, host: &str) -> Result<[PathBuf; 2]> {
    let [certificate, key] =
        ["crt", "key"].map(|ending| directory.join(format!("{host}.{ending}")));
    if !key.exists() || !is_current(&certificate) {
        if certificate.exists() {
            eprintln!(
                "The server has a new certificate. Browsers warn once more; print the cards again."
            );
        }
        // The certificate is written last, so an interrupted run never leaves it beside another key.
        files::remove(&certificate)?;
        let staging_path = directory.join(format!("{host}.crt.new"));
        create(&staging_path, &key, host, VALIDITY_DAYS)?;
        fs::rename(&staging_path, &certificate).at(&certificate)?;
    }
    Ok([certificate, key])
}

/// Whether `certificate` has `serverAuth`, and is valid for at least `RENEWAL_DAYS` more.
fn is_current(certificate: &Path) -> bool {
    let seconds = (RENEWAL_DAYS * 24 * 60 * 60).to_string();
    let inspect = |option: &str, value: &str| {
        tool("openssl", &[&"x509", &"-noout", &"-in", &certificate, &option, &value])
    };
    inspect("-checkend", &seconds).is_ok()
        && inspect("-ext", "extendedKeyUsage").is_ok_and(|usage| usage.contains("Server Auth"))
}

fn create(certificate: &Path, key: &Path, host: &str, validity_days: u32) -> Result<()> {
    let names = match host.parse::<Ipv4Addr>() {
        Ok(_) => format!("IP:{host}"),
        Err(_) => format!("DNS:{host},DNS:*.{host}"),
    };
    #[rustfmt::skip]
    tool("openssl", &[
        &"req", &"-x509", &"-newkey", &"rsa:2048", &"-sha256", &"-nodes",
        &"-days", &validity_days.to_string(),
        &"-subj", &"/CN=Matchbox Lab",
        &"-addext", &format!("subjectAltName={names}"),
        &"-addext", &"extendedKeyUsage=serverAuth",
        &"-keyout", &key, &"-out", &certificate,
    ])?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fails unless `certificate` is a valid TLS server certificate for `host`, given its own trust.
    fn verify(certificate: &Path, option: &str, host: &str) -> Result<String> {
        #[rustfmt::skip]
        tool("openssl", &[
            &"verify", &"-purpose", &"sslserver", &option, &host, &"-CAfile", &certificate, &certificate,
        ])?;
        tool("openssl", &[&"x509", &"-noout", &"-text", &"-in", &certificate])
    }

    #[test]
    #[ignore = "needs openssl"]
    fn a_new_certificate_has_server_auth_and_is_reused() -> Result<()> {
        let directory = tempfile::tempdir()?;
        for (host, option) in [("lab.example", "-verify_hostname"), ("127.0.0.1", "-verify_ip")] {
            let [certificate, _] = get_or_create(directory.path(), host)?;
            let description = verify(&certificate, option, host)?;
            assert!(description.contains("TLS Web Server Authentication"), "{description}");
            get_or_create(directory.path(), host)?;
            assert_eq!(verify(&certificate, option, host)?, description);
        }
        Ok(())
    }

    #[test]
    #[ignore = "needs openssl"]
    fn a_certificate_is_replaced_if_it_expires_within_a_year_or_lacks_server_auth() -> Result<()> {
        let directory = tempfile::tempdir()?;
        let [certificate, key] = get_or_create(directory.path(), "lab.example")?;
        let is_replaced = || -> Result<bool> {
            let before = fs::read(&certificate)?;
            get_or_create(directory.path(), "lab.example")?;
            assert!(is_current(&certificate));
            Ok(fs::read(&certificate)? != before)
        };
        for (validity_days, expected) in [(1, true), (364, true), (366, false)] {
            create(&certificate, &key, "lab.example", validity_days)?;
            assert_eq!(is_replaced()?, expected, "{validity_days} days");
        }
        #[rustfmt::skip]
        tool("openssl", &[
            &"req", &"-x509", &"-key", &key, &"-days", &"825", &"-subj", &"/CN=Matchbox Lab", &"-out", &certificate,
        ])?;
        assert!(is_replaced()?);
        Ok(())
    }
}
