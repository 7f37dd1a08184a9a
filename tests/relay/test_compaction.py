"""A record stays small, and a replay compiles little, however many cells were run. No kernel is used."""

import json
import random
import tempfile
import unittest
from pathlib import Path

from batch import generate_program, split_into_batches
from compaction import compact, rebuild_steps, summarize
from events import Click
from plan import plan_replay
from record import MARK, Record
from state import Run

MACHINE = "let mut machine = Matchboxes::new(game);"
TYPES = {
    "machine": "labcore::learn::Matchboxes<labcore::games::Stones>",
    "game": "labcore::games::Stones",
    "count": "u32",
}


def create_run(code, cell, outcome="ran", token=None, **fields):
    kept = [["view", {"port": 1, "token": token}]] if token else []
    return Run(code, cell, outcome, kept=kept, types=TYPES, **fields)


class Compaction(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.notebook = self.directory / "mine.ipynb"
        metadata = {"language_info": {MARK: "0123456789abcdef"}}
        self.notebook.write_text(json.dumps({"cells": [], "metadata": metadata}))
        self.record = Record(self.directory, self.notebook)
        self.record.add(create_run("let game = Stones::new(6);", "game"))
        self.record.add(create_run(MACHINE, "machine"))

    def test_the_file_and_the_checkpoints_do_not_grow_with_superseded_work(self):
        record, most_lines = self.record, 0
        record.checkpoint_directory.mkdir()
        training = create_run("machine.self_play(100);", "train")
        for index in range(300):
            for run in [
                *([training] if index == 0 else []),
                create_run(f"fn pick() -> u32 {{ {index} }}", "exercise"),
                create_run("fn pick( {", "exercise", "failed"),
                create_run(f"fn pick() -> u32 {{ {index} }}", "exercise"),
                create_run("machine.chances(&game)", "look"),
                create_run("let count = machine.games() + pick();", "count"),
                create_run("play(&game, pick)", "board", token=f"view{index}"),
            ]:
                (record.checkpoint_directory / f"{run.id}-key").touch()
                record.add(run)
            for _ in range(5):
                record.add(Click(f"view{index}", {"kind": "step"}, True))
            record.compact_if_due()
            most_lines = max(most_lines, len(record.file.read_text().splitlines()))
        self.assertLess(most_lines, 60)
        names = [path.name for path in record.checkpoint_directory.iterdir()]
        self.assertTrue(len(names) < 60 and f"{training.id}-key" in names, names)
        reopened = Record(self.directory, self.notebook)
        self.assertEqual(reopened.runs, 1803)
        self.assertEqual((reopened.events[-1].view, reopened.events[-1].count), ("view299", 5))
        self.assertEqual(
            [step.run.cell for step in plan_replay(reopened.events).statements],
            ["game", "machine", "train", "count", "board"],
        )

    def test_compacting_a_random_session_keeps_its_meaning_and_most_of_it_goes(self):
        cells = [
            ("game", "let game = Stones::new({});"),
            ("machine", MACHINE),
            ("train", "machine.train_against(pick, X, {});"),
            ("pick", "fn pick() -> u32 {{ helper() + {} }}"),
            ("helper", "fn helper() -> u32 {{ {} }}"),
            ("type", "struct Pile([u8; {}]);"),
            ("pile", "let pile = Pile::new(pick());"),
            ("count", "let count = std::fs::write(game, {});"),
            ("look", "machine.games()"),
        ]
        for seed in range(30):
            dice, record = random.Random(seed), Record(self.directory, None)
            for _ in range(200):
                cell, code = dice.choice(cells)
                outcome = dice.choices(["ran", "failed", "stopped"], [8, 1, 1])[0]
                deleted = [dice.choice(cells)[0]] * (dice.random() < 0.05)
                evicted = ["pick"] * (cell == "helper" and dice.random() < 0.2)
                code = code.format(dice.randrange(3))
                record.add(create_run(code, cell, outcome, deleted=deleted, evicted=evicted))
            compacted = compact(record.events)
            self.assertEqual(summarize(rebuild_steps(compacted)), summarize(record.events), seed)
            self.assertLess(len(compacted), 80, seed)

    def test_only_a_run_that_cannot_have_changed_a_variable_is_dropped(self):
        self.record.add(create_run("let mut count = 0;", "count"))
        for code, is_needed in [
            ("machine", False),
            ('println!("{count} {}", machine.games());', False),
            ("show(&count, game.after(1))", False),
            ("machine.clone().self_play(1);", True),
            ("room::train(&machine)", True),
            ("machine.games(); machine.choose(&game)", True),
            ("count += 1;", True),
            ("bump(&mut count)", True),
            ("&count.bump()", True),
        ]:
            run = create_run(code, "cell")
            self.record.add(run)
            runs = [step.run for step in plan_replay(self.record.events).statements]
            self.assertEqual(run in runs, is_needed, code)

    def test_repeated_runs_compile_once_and_a_changed_function_starts_a_new_program(self):
        record = self.record
        record.add(create_run("fn pick() -> u32 { 1 }", "pick"))
        for index in range(150):
            record.add(create_run(f"fn unused() -> u32 {{ {index} }}", "unused"))
            record.add(create_run("machine.self_play(9)", "a"))
            record.add(create_run("machine.train_against(pick, X, 9)", "b"))
        record.add(create_run("fn pick() -> u32 { 2 }", "pick"))
        record.add(create_run("machine.train_against(pick, X, 9)", "b"))
        statements = plan_replay(record.events).statements
        batches = split_into_batches(statements)
        self.assertEqual([len(batch.steps) for batch in batches], [302, 1])
        program, _ = generate_program(batches[0], statements, set())
        self.assertEqual((program.count("self_play"), program.count("train_against")), (1, 1))
