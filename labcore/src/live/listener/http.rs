//! The little of HTTP that a click needs: one POST in, and one response out.

use std::io::Read;

/// The limit for a request's head, and again for its body.
const MOST_BYTES: usize = 32 * 1024;

/// Why a request gets no answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Refusal {
    Garbled,
    WrongToken,
    NotPost,
    Unfinished,
    NoLength,
    TooLarge,
    ForeignHost,
}

impl Refusal {
    fn status(self) -> &'static str {
        match self {
            Refusal::Garbled => "400 Bad Request",
            Refusal::WrongToken => "403 Forbidden",
            Refusal::NotPost => "405 Method Not Allowed",
            Refusal::Unfinished => "408 Request Timeout",
            Refusal::NoLength => "411 Length Required",
            Refusal::TooLarge => "413 Content Too Large",
            // The page's script knows this number, and tells the student the cure.
            Refusal::ForeignHost => "421 Misdirected Request",
        }
    }
}

/// The names by which a page may call us, besides this computer's own.
#[derive(Default)]
pub(super) struct Hosts {
    /// With commas between them.
    listed: String,
    /// On JupyterHub a request comes through jupyter-server-proxy, which keeps the hub's name.
    on_hub: bool,
}

impl Hosts {
    pub(super) fn from_environment() -> Hosts {
        let setting = |name: &str| std::env::var(name).unwrap_or_default();
        Hosts {
            listed: setting("MATCHBOX_LAB_HOSTS"),
            on_hub: !setting("JUPYTERHUB_SERVICE_PREFIX").is_empty(),
        }
    }

    fn allow(&self, host: &str, through_proxy: bool) -> bool {
        let name = without_port(host);
        let mut ours =
            ["127.0.0.1", "localhost", "[::1]"].into_iter().chain(self.listed.split(','));
        let is_ours = ours.any(|ours| without_port(ours.trim()).eq_ignore_ascii_case(name));
        !name.is_empty() && (is_ours || (self.on_hub && through_proxy))
    }
}

fn without_port(host: &str) -> &str {
    match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    }
}

/// The body of one acceptable request.
pub(super) fn read_body(caller: &mut impl Read, hosts: &Hosts) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    let (start, length) = loop {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(&bytes) {
            Ok(httparse::Status::Complete(start)) => break (start, body_length(&head, hosts)?),
            Ok(httparse::Status::Partial) if bytes.len() < MOST_BYTES => {}
            Ok(_) | Err(httparse::Error::TooManyHeaders) => return Err(Refusal::TooLarge),
            Err(_) => return Err(Refusal::Garbled),
        }
        read_more(caller, &mut bytes, MOST_BYTES)?;
    };
    while bytes.len() < start + length {
        read_more(caller, &mut bytes, start + length)?;
    }
    Ok(bytes[start..start + length].to_vec())
}

/// Adds whatever comes next to `bytes`, but lets them grow no longer than `limit`.
fn read_more(caller: &mut impl Read, bytes: &mut Vec<u8>, limit: usize) -> Result<(), Refusal> {
    let mut chunk = [0; 4096];
    let room = chunk.len().min(limit - bytes.len());
    match caller.read(&mut chunk[..room]) {
        Ok(0) | Err(_) => Err(Refusal::Unfinished),
        Ok(count) => {
            bytes.extend(&chunk[..count]);
            Ok(())
        }
    }
}

/// Checks the head of a request, and says how long its body is.
fn body_length(head: &httparse::Request, hosts: &Hosts) -> Result<usize, Refusal> {
    // Given a header twice, we and a proxy might each believe a different one.
    let header = |name: &str| {
        let mut found = head.headers.iter().filter(|each| each.name.eq_ignore_ascii_case(name));
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(Some(String::from_utf8_lossy(only.value))),
            (None, _) => Ok(None),
            (Some(_), Some(_)) => Err(Refusal::Garbled),
        }
    };
    let through_proxy = header("X-Forwarded-Context") != Ok(None);
    if !hosts.allow(&header("Host")?.unwrap_or_default(), through_proxy) {
        return Err(Refusal::ForeignHost);
    }
    if head.method != Some("POST") {
        return Err(Refusal::NotPost);
    }
    let digits = header("Content-Length")?.ok_or(Refusal::NoLength)?;
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(Refusal::Garbled);
    }
    digits.parse().ok().filter(|length| *length <= MOST_BYTES).ok_or(Refusal::TooLarge)
}

/// All that is sent back: some JSON, or a refusal.
pub(super) fn response(answer: &Result<String, Refusal>) -> String {
    let (status, body) = match answer {
        Ok(body) => ("200 OK", body.as_str()),
        Err(refusal) => (refusal.status(), ""),
    };
    // JupyterLab's page comes from another port. The token, not the origin, is the key.
    format!(
        "HTTP/1.1 {status}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\
         Access-Control-Allow-Origin: *\r\nCache-Control: no-store\r\n\
         Connection: close\r\n\r\n{body}",
        body.len()
    )
}

#[cfg(test)]
mod tests;
