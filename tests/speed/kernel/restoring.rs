//! How long a notebook takes to come back after a crash, and how much its checkpoints take.

use crate::course::installation::Installation;
use crate::course::kernel::Kernel;
use crate::course::notebook;
use crate::{load_solved_cells, median, report, run_cell, time_cell};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

const MAX_SECONDS: f64 = 3.0;

pub fn measure_restores(installation: &Installation) -> Result<()> {
    measure_run_counts(installation)?;
    measure_training(installation)?;
    let mut times = Vec::new();
    for room in 0..notebook::all_paths().len() {
        let mut kernel = Kernel::start_shipped(installation)?;
        for cell in load_solved_cells(room)? {
            run_cell(&mut kernel, &cell)?;
        }
        times.push((time_restore(&mut kernel, "1")?, room));
    }
    let (slowest, room) = times.iter().max_by(|a, b| a.0.total_cmp(&b.0)).context("no rooms")?;
    report(&format!("restoring the slowest solved room, {room:02}"), *slowest, MAX_SECONDS, 1.0);
    let typical = median(times.iter().map(|time| time.0).collect());
    report("restoring the median solved room", typical, MAX_SECONDS, 1.0);
    Ok(())
}

/// The median seconds from a crash to the value of `probe`, which must be the same as before it.
fn time_restore(kernel: &mut Kernel, probe: &str) -> Result<f64> {
    let expected = run_cell(kernel, probe)?.data;
    let time_once = |_| {
        let crash = kernel.run_cell("std::process::abort();")?;
        ensure!(crash.error.is_some(), "the process did not crash");
        let seconds = time_cell(kernel, probe)?;
        ensure!(run_cell(kernel, probe)?.data == expected, "`{probe}` changed in the restore");
        Ok(seconds)
    };
    (0..3).map(time_once).collect::<Result<_>>().map(median)
}

/// A third of the runs train a machine, a third read it, and a third replace a variable.
fn measure_run_counts(installation: &Installation) -> Result<()> {
    let mut times = Vec::new();
    for run_count in [30, 300] {
        let mut kernel = Kernel::start_shipped(installation)?;
        run_cell(&mut kernel, &load_solved_cells(6)?[0])?;
        run_cell(&mut kernel, "let mut machine = Matchboxes::new(Stones::new(10));")?;
        for index in 0..run_count / 3 {
            run_cell(&mut kernel, "machine.self_play(20_000);")?;
            run_cell(&mut kernel, "machine.chances(&Stones::new(10))")?;
            run_cell(&mut kernel, &format!("let pile = Stones::new({});", index + 1))?;
        }
        times.push(time_restore(&mut kernel, "(machine.weights(&Stones::new(9)), pile.left())")?);
    }
    report("restoring 300 cell runs / 30", times[1], times[0], 2.0);
    Ok(())
}

/// Room 33's pupil, trained to 4,000 games by its button and then to 8,000 by a cell.
fn measure_training(installation: &Installation) -> Result<()> {
    let mut kernel = Kernel::start_shipped(installation)?;
    let mut html = String::new();
    for cell in load_solved_cells(33)? {
        html = run_cell(&mut kernel, &cell)?.get_text("text/html").to_string();
        if cell.contains("pupil.watch()") {
            break;
        }
    }
    let mut reply = post_request(&html, json!({"kind": "click", "id": "run", "version": 0}))?;
    while !reply["pause"].is_null() {
        reply = post_request(&html, json!({"kind": "step"}))?;
    }
    let probe = r#"(pupil.games(), pupil.brain().think(&ConnectFour::new(7, 6)).hunch(3))"#;
    ensure!(run_cell(&mut kernel, "pupil.games()")?.get_text("text/plain") == "4000");
    report("restoring 4,000 games by clicks", time_restore(&mut kernel, probe)?, MAX_SECONDS, 1.0);
    run_cell(&mut kernel, "pupil.train(4_000);")?;
    report("and 4,000 more by a cell", time_restore(&mut kernel, probe)?, MAX_SECONDS, 1.0);

    let directory =
        r#"std::path::Path::new(&std::env::var("MATCHBOX_LAB_RELAY")?).join("checkpoints")"#;
    let output = run_cell(&mut kernel, &format!(r#"print!("{{}}", {directory}.display());"#))?;
    let megabytes = crate::measure_megabytes(output.stdout.trim().as_ref());
    ensure!(megabytes > 0.0, "there are no checkpoints in {}", output.stdout);
    println!("    its checkpoints take {megabytes:.1} MB, of at most 67");
    Ok(())
}

/// Sends `request` to the view in `html`, as its page would, and returns the reply.
fn post_request(html: &str, request: Value) -> Result<Value> {
    let get_attribute = |name: &str| {
        let value =
            html.split_once(&format!("data-{name}=\"")).and_then(|it| it.1.split('"').next());
        value.with_context(|| format!("the view has no {name}"))
    };
    let host = format!("127.0.0.1:{}", get_attribute("port")?);
    let body = json!({"token": get_attribute("token")?, "request": request}).to_string();
    let mut stream = TcpStream::connect(&host)?;
    write!(
        stream,
        "POST / HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )?;
    let mut response = String::new();
    stream.read_to_string(&mut response)?;
    let (_, body) = response.split_once("\r\n\r\n").context("the view sent no body")?;
    Ok(serde_json::from_str::<Value>(body)?["reply"].take())
}
