"""What the relay works out from cells alone, with no kernel."""

import json
import os
import random
import tempfile
import unittest
from pathlib import Path

from cells import parse
from plan import plan_replay
from record import MARK, Record
from rest import room_in
from state import Run

HERE = Path(__file__).parent
TYPES = """const SIDE: usize = 3; const CELLS: usize = SIDE * SIDE; const GAMES: u32 = 9;
#[derive(Clone)] struct Grid { cells: [u8; CELLS], turn: Turn }
enum Turn { Mine, Yours }
fn helper() -> u32 { GAMES }
impl Game for Grid { type Move = u8; fn moves(&self) -> Vec<u8> { vec![1; helper()] } }"""


def record_of(*cells):
    record = Record(HERE, None)
    for cell, code in cells:
        record.add(Run(code, cell, "ran"))
    return record


def replayed(*codes):
    plan = plan_replay(record_of(*((code, code) for code in codes)).events)
    return ["\n".join(each.source for each in statements) for statements in plan.statements.values()]


class Model(unittest.TestCase):
    def keeps_a_grid(self, old, new):
        self.assertIn(old, TYPES)
        cells = [("a", TYPES), ("b", "let grid = Grid::new();"), ("a", TYPES.replace(old, new))]
        return "grid" in record_of(*cells).state.variables

    def test_a_change_to_how_a_value_is_stored_drops_it(self):
        for old, new in [
            ("turn: Turn", "turn: Turn, name: String"),
            ("[u8; CELLS]", "[u64; CELLS]"),
            ("Mine, Yours", "Yours, Mine"),
            ("Move = u8", "Move = (u8, u8)"),
            ("usize = 3", "usize = 4"),
            ("#[derive(Clone)]", "#[repr(align(64))]"),
        ]:
            self.assertFalse(self.keeps_a_grid(old, new), new)

    def test_other_edits_cost_no_variable(self):
        for old, new in [
            ("vec![1;", "vec![2;"),
            ("u32 = 9", "u32 = 1000"),
            ("derive(Clone)", "derive(Clone, Debug)"),
            ("cells: [u8;", "cells  : /* row by row */ [u8 ;"),
            ("enum Turn", "struct Another(u8); enum Turn"),
            ("helper", "aide"),
        ]:
            self.assertTrue(self.keeps_a_grid(old, new), new)

    def test_a_name_is_used_only_where_nothing_nearer_has_it(self):
        for code, uses in [
            ("let roll = roll(1);", True),
            ("{ let roll = roll(1); roll }", True),
            ('println!("{roll:?}");', True),
            ("vec![roll(1)]", True),
            ("Pile { roll }", True),
            ("for roll in roll(1) {}", True),
            ("let roll = 1; roll", False),
            ("for roll in 0..3 { roll; }", False),
            ("all.map(|roll| roll)", False),
            ("match a { Some(roll) => roll }", False),
            ("vec![dice.roll(), room::roll()]", False),
            ('"roll" // roll', False),
        ]:
            self.assertEqual("roll" in parse(code).uses, uses, code)

    def test_any_change_to_a_solution_is_noticed_and_no_damage_stops_the_relay(self):
        dice, solutions = random.Random(1), sorted(HERE.parents[1].glob("book/solutions/*/*.rs"))
        self.assertGreater(len(solutions), 50)
        for file in solutions:
            code = "\n".join(line.split("//")[0] for line in file.read_text().split("\n"))
            tokens = [each.tokens for each in parse(code).definitions.values()]
            self.assertTrue(tokens, file)
            for _ in range(20):
                place = dice.choice([at for at, letter in enumerate(code) if not letter.isspace()])
                changed = code[:place] + dice.choice("é§`") + code[place + 1 :]
                self.assertNotEqual(
                    [each.tokens for each in parse(changed).definitions.values()], tokens
                )
                cells = [("a", code), ("a", changed), ("b", code[:place]), ("c", code[place:])]
                plan_replay(record_of(*cells).events)

    def test_only_cells_that_a_variable_still_needs_are_replayed(self):
        self.assertEqual(replayed("let a = slow();", "experiment()", "let a = 2;"), ["let a = 2;"])
        shared = ["let m = new();", "let b = play(&m);", "b.click();", "let b = 1;"]
        self.assertEqual(replayed(*shared), shared)

    def test_no_line_that_might_write_is_replayed(self):
        for setup, line in [
            ("", 'std::fs::write("a", "b");'),
            ("use std::fs::write;", 'write("a", "b");'),
            ("use std::fs::write as put;", 'put("a", "b");'),
            ("use std::fs::*;", 'write("a", "b");'),
            ("use std::fs::File;", 'let mut file = File::create("a")?; writeln!(file, "b");'),
            ("fn save() { OpenOptions::new(); }", "save();"),
            (':dep csv = "1"\nuse csv::Writer;', 'Writer::from_path("a");'),
        ]:
            self.assertEqual(replayed(setup, f"let a = 1; {line}"), ["let a = 1;"], line)
        shown = 'impl Display for A { fn fmt() { write!(f, "a") } } struct A;'
        self.assertEqual(replayed(shown, "let a = A;"), ["let a = A;"])
        reading = 'let a = fs::read_to_string("a");'
        self.assertEqual(replayed("use std::fs::{self, File};", reading), [reading])

    def test_a_variable_that_a_skipped_line_changes_is_lost_and_not_wrong(self):
        record = record_of(
            ("a", "let mut n = 0; let m = 1;"), ("b", "{ n += m; fs::write(a, b); }")
        )
        self.assertEqual(list(plan_replay(record.events).lost), ["n"])

    def test_format_1_opens_even_if_cut_short_and_a_later_one_is_left_alone(self):
        for version, variables in [(1, ["machine"]), (3, [])]:
            folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
            notebook, mark = folder / "mine.ipynb", "0123456789abcdef"
            notebook.write_text(
                json.dumps({"cells": [], "metadata": {"language_info": {MARK: mark}}})
            )
            saved = (
                (HERE / "format-1.jsonl")
                .read_text()
                .replace('"version": 1', f'"version": {version}')
            )
            (folder / f"{mark}-old.jsonl").write_text(saved + '{"code": "let cut = ')
            Record(folder, notebook).add(Run("let later = 1;", "c", "ran"))
            record = Record(folder, notebook)
            self.assertEqual(list(record.state.variables), variables and [*variables, "later"])
            self.assertEqual(len(record.events), 5 if variables else 0)

    def test_without_its_mark_a_notebook_carries_on_unless_it_is_a_fresh_copy(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        notebook = folder / "mine.ipynb"

        def opened(day, count):
            cell = {"cell_type": "code", "source": "let a = 1;", "execution_count": count}
            notebook.write_text(json.dumps({"cells": [cell], "metadata": {}}))
            os.utime(notebook, (day * 86_400, day * 86_400))
            return Record(folder, notebook)

        opened(1, None).add(Run("let a = 1;", "a", "ran"))
        self.assertEqual([opened(1, None).runs, opened(2, 1).runs, opened(3, None).runs], [1, 1, 0])

    def test_a_small_laptop_keeps_two_kernels_and_more_memory_keeps_more(self):
        self.assertEqual(
            [room_in(gibibytes << 30) for gibibytes in [0, 4, 6, 8, 16]], [2, 2, 6, 10, 24]
        )
