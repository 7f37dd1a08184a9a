use super::*;
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use std::io;

fn holds(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(60, 1)).tests(300).quickcheck(property);
}

/// Hands its bytes over a few at a time, as a network may.
struct Trickle<'a> {
    bytes: &'a [u8],
    at_a_time: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(self.at_a_time);
        self.bytes.read(&mut buffer[..room])
    }
}

fn read(bytes: &[u8], at_a_time: usize) -> Result<Vec<u8>, Refusal> {
    read_body(&mut Trickle { bytes, at_a_time }, &Hosts::default())
}

fn with_headers(headers: &str) -> Result<Vec<u8>, Refusal> {
    read(format!("POST / HTTP/1.1\r\n{headers}\r\n\r\nhello").as_bytes(), usize::MAX)
}

/// A good request, with its headers in any order and any case.
#[derive(Clone, Debug)]
struct Post {
    bytes: Vec<u8>,
    body: Vec<u8>,
}

impl Arbitrary for Post {
    fn arbitrary(dice: &mut Gen) -> Post {
        let body = Vec::<u8>::arbitrary(dice);
        let host = *dice.choose(&["localhost", "127.0.0.1", "[::1]"]).unwrap();
        let mut headers = [
            format!("Host: {host}:{}", u16::arbitrary(dice)),
            format!("Content-Length: {}", body.len()),
            format!("Cookie: {}", "c".repeat(u8::arbitrary(dice).into())),
        ];
        headers.rotate_left(usize::arbitrary(dice) % 3);
        let any_case = |letter: char| match bool::arbitrary(dice) {
            true => letter.to_ascii_uppercase(),
            false => letter.to_ascii_lowercase(),
        };
        let headers: String = headers.join("\r\n").chars().map(any_case).collect();
        let head = format!("POST / HTTP/1.1\r\n{headers}\r\n\r\n");
        Post { bytes: [head.as_bytes(), &body].concat(), body }
    }
}

#[test]
fn a_body_arrives_whole_however_it_is_split_and_whatever_follows() {
    fn property(post: Post, after: Vec<u8>, at_a_time: u8) -> bool {
        read(&[post.bytes, after].concat(), 1 + usize::from(at_a_time)) == Ok(post.body)
    }
    holds(property as fn(_, _, _) -> _);
}

#[test]
fn a_request_cut_short_anywhere_is_unfinished() {
    fn property(post: Post) -> bool {
        (0..post.bytes.len()).all(|end| read(&post.bytes[..end], 99) == Err(Refusal::Unfinished))
    }
    holds(property as fn(_) -> _);
}

#[test]
fn a_damaged_request_gets_the_same_verdict_however_it_is_split() {
    fn property(mut post: Post, damage: (usize, u8), noise: Vec<u8>) -> bool {
        let place = damage.0 % post.bytes.len();
        post.bytes[place] = damage.1;
        let spliced = [&post.bytes[..place], &noise, &post.bytes[place..]].concat();
        [post.bytes, spliced, noise].iter().all(|bytes| read(bytes, 1) == read(bytes, usize::MAX))
    }
    holds(property as fn(_, _, _) -> _);
}

#[test]
fn a_name_that_only_holds_one_of_ours_is_foreign() {
    fn property(more: String, port: u16) -> bool {
        let hosts = Hosts { listed: "lab.example".into(), on_hub: false };
        ["localhost", "127.0.0.1", "[::1]", "lab.example"].iter().all(|ours| {
            let names = [format!("{ours}.{more}"), format!("{more}.{ours}:{port}")];
            names.iter().all(|name| !hosts.allow(name, true))
        })
    }
    holds(property as fn(_, _) -> _);
}

#[test]
fn listed_names_are_ours_and_so_is_a_hub_through_its_proxy() {
    let listed = Hosts { listed: "other.example:8000, lab.example".into(), on_hub: false };
    assert!(listed.allow("LAB.example:443", false) && listed.allow("other.example:8000", false));
    assert!(listed.allow("[::1]", false) && !Hosts::default().allow("", false));
    let hub = Hosts { listed: String::new(), on_hub: true };
    assert!(hub.allow("hub.example", true) && !hub.allow("hub.example", false));
}

#[test]
fn a_doubtful_head_is_refused() {
    let length = |text: &str| with_headers(&format!("Host: localhost\r\nContent-Length: {text}"));
    assert_eq!(length("5"), Ok(b"hello".to_vec()));
    for text in ["", "+5", "-5", "5, 5", "5\r\nContent-Length: 4", "5\r\nHost: lab.example"] {
        assert_eq!(length(text), Err(Refusal::Garbled), "{text}");
    }
    assert_eq!(length(&"9".repeat(30)), Err(Refusal::TooLarge));
    assert_eq!(length(&format!("5{}", "\r\nA: b".repeat(100))), Err(Refusal::TooLarge));
    assert_eq!(with_headers("Content-Length: 5"), Err(Refusal::ForeignHost));
    let chunked = "Host: localhost\r\nTransfer-Encoding: chunked";
    assert_eq!(with_headers(chunked), Err(Refusal::NoLength));
}

#[test]
fn head_and_body_may_each_reach_the_limit_and_no_more() {
    let request = |head_bytes: usize, body_bytes: usize| {
        let start =
            format!("POST / HTTP/1.1\r\nHost: [::1]\r\nContent-Length: {body_bytes}\r\nA: ");
        let padding = "a".repeat(head_bytes - start.len() - 4);
        let bytes = format!("{start}{padding}\r\n\r\n{}", "b".repeat(body_bytes));
        read(bytes.as_bytes(), 3000).map(|body| body.len())
    };
    assert_eq!(request(MOST_BYTES, MOST_BYTES), Ok(MOST_BYTES));
    assert_eq!(request(MOST_BYTES + 1, 1), Err(Refusal::TooLarge));
    assert_eq!(request(100, MOST_BYTES + 1), Err(Refusal::TooLarge));
    let mut endless = b"POST /".chain(io::repeat(b'a'));
    assert_eq!(read_body(&mut endless, &Hosts::default()), Err(Refusal::TooLarge));
}
