"""A restore loads training, gives every value exactly or says otherwise, and never discards work."""

import json
import shutil
import unittest
from pathlib import Path

from notebook import Notebook, OneKernel, opening, until

CRASH = "std::process::abort();"
MACHINE = "let mut machine = Matchboxes::new(Stones::new(6)).learn_from_both();"
KNOWLEDGE = "(machine.games(), machine.weights(&Stones::new(6)))"
# It panics once the file `used` exists, so a restore that plays again fails.
SINGLE_USE_PLAYER = """fn single_use(game: &Stones, dice: &mut Dice) -> u32 {
    assert!(!std::path::Path::new("used").exists());
    dice.pick(&game.moves())
}"""
PUPIL = "let pupil = room::Pupil::new(|_, _| todo!(), 1);"


class Restoring(OneKernel):
    def test_a_loop_that_trains_and_saves_comes_back_whole(self):
        notebook = self.enter(33)
        notebook.ok(PUPIL)
        saved = notebook.run('for _ in 0..4 { pupil.train(50); pupil.brain().save("n.json")?; }')
        self.assertEqual(saved.stdout.count("examples to n.json"), 4)
        notebook.run(CRASH)
        reply = notebook.run('(pupil.games(), pupil.brain() == Brain::load("n.json")?)')
        self.assertEqual((reply.text, reply.stderr), ("(200, true)", ""))

    def test_a_value_from_outside_the_notebook_says_that_it_may_have_changed(self):
        notebook = self.enter(6)
        (notebook.folder / "input.txt").write_text("first")
        notebook.ok('let text = std::fs::read_to_string("input.txt")?; let size = text.len();')
        notebook.ok("let now = std::time::SystemTime::now(); let plain = 7;")
        notebook.ok("let set: std::collections::HashSet<u32> = (0..9).collect();")
        notebook.ok("let order: Vec<u32> = set.iter().copied().collect();")
        notebook.run(CRASH)
        for name, source in [("size", "a file"), ("now", "the clock"), ("order", "hash map")]:
            self.assertRegex(notebook.run(name).stderr, f"`{name}`.*may have changed.*{source}")
        reply = notebook.run("plain as usize + set.len()")
        self.assertEqual((reply.text, reply.stderr), ("16", ""))

    def test_a_step_that_ends_otherwise_is_reported_and_one_that_ends_alike_is_not(self):
        notebook = self.enter(6)
        file = notebook.folder / "machine.txt"
        file.write_text("1")
        notebook.ok("let mut other = 0;")
        notebook.ok('let mut panicked = 0;')
        notebook.run('panicked += 1; "x".parse::<u32>()?; panicked += 1;')
        notebook.run("panicked += 10; if panicked > 0 { panic!() } let never = 1;")
        notebook.ok('other += 1; std::fs::metadata("machine.txt")?; other += 1;')
        notebook.ok('let text = std::fs::read_to_string("machine.txt")?;')
        notebook.ok("let last = 5;")
        file.unlink()
        notebook.run(CRASH)
        reply = notebook.run("(panicked, last)")
        self.assertEqual((reply.text, reply.stderr), ("(11, 5)", ""))
        self.assertIn("ended in another way", notebook.run("other").stderr)
        self.assertIn("did not reach its end", notebook.run("text").error)

    def test_cells_that_compile_only_apart_come_back(self):
        notebook = self.enter(0)
        for code in ["let base = 3;", "let power = base.pow(2);", "let words = vec![power];"]:
            notebook.ok(code)
        notebook.run(CRASH)
        self.assertEqual(notebook.ok("words"), "[9]")

    def test_running_a_cell_again_keeps_the_trained_machine(self):
        notebook = self.enter(6)
        notebook.ok(MACHINE, "maker")
        self.assertEqual(notebook.run(MACHINE, "maker").stdout, "")
        notebook.run("room::board(&machine)").view.play(2)
        expected = notebook.ok(KNOWLEDGE)
        notebook.run(f"{MACHINE} panic!();", "maker")
        self.assertEqual(notebook.ok(KNOWLEDGE), expected)
        message = notebook.run(MACHINE, "maker").stdout
        notebook.ok(MACHINE, "maker")
        self.assertEqual(notebook.ok("machine.games()"), "0")
        notebook.run(CRASH)
        notebook.ok(message.partition("new cell: ")[2])
        self.assertEqual(notebook.ok(KNOWLEDGE), expected)

    def test_stop_pauses_training_that_a_click_began(self):
        notebook = self.enter(33)
        view = notebook.run(f"{PUPIL} pupil.watch()").view
        view.post(request={"kind": "click", "id": "run", "version": 0})
        self.assertIn("Pause", view.look()["html"])
        notebook.manager.interrupt_kernel()
        until(lambda: "Pause" not in view.look()["html"])
        notebook.run(CRASH)
        self.assertNotIn("Pause", view.look()["html"])


class Reopening(unittest.TestCase):
    def test_a_record_of_version_1_is_replayed_and_upgraded(self):
        notebook = Notebook()
        self.addCleanup(notebook.remove)
        notebook.open().ok(opening(6))
        notebook.ok(f"{MACHINE} machine.self_play(20_000);")
        notebook.run("machine.self_play(1); panic!();")
        board = notebook.run("room::board(&machine)").view
        board.play(1)
        expected = (notebook.ok(KNOWLEDGE), board.look()["html"])
        run_file = Path(notebook.evcxr()[0].environ()["MATCHBOX_LAB_RELAY"], "current-run")
        checkpoints = Path(json.loads(run_file.read_text())["directory"])
        notebook.close()

        shutil.rmtree(checkpoints)
        file = checkpoints.with_suffix(".jsonl")
        heading, *entries = map(json.loads, file.read_text().splitlines())
        fields = {"code", "cell", "outcome", "deleted", "evicted", "kept", "view", "request"}
        entries = [{name: entry[name] for name in fields & entry.keys()} for entry in entries]
        file.write_text("\n".join(map(json.dumps, [heading | {"version": 1}, *entries])))
        notebook.reopen()
        self.assertEqual(notebook.ok(KNOWLEDGE), expected[0])
        self.assertIn(expected[1], board.look()["html"])
        self.assertEqual(json.loads(file.read_text().splitlines()[0])["version"], 2)
        self.assertTrue(any(checkpoints.iterdir()))

    def test_training_is_loaded_and_a_failed_restore_erases_nothing(self):
        notebook = Notebook()
        self.addCleanup(notebook.remove)
        notebook.open().ok(opening(6))
        notebook.ok(f"{SINGLE_USE_PLAYER} {MACHINE}")
        notebook.ok("machine.train_against(single_use, X, 20_000);")
        expected = notebook.ok(KNOWLEDGE)
        notebook.ok('let fragile = { if std::fs::exists("broken")? { std::process::abort() } 4 };')
        broken = notebook.folder / "broken"
        broken.touch()
        notebook.reopen()
        self.assertIn("still stored", notebook.run("fragile").error)
        # Enough lines to have the record compacted while `fragile` is missing.
        for _ in range(40):
            notebook.ok("// nothing", "comment")
        broken.unlink()
        (notebook.folder / "used").touch()
        notebook.save()
        notebook.close()
        notebook.file = notebook.file.rename(notebook.folder / "renamed.ipynb")
        notebook.open()
        self.assertEqual((notebook.ok(KNOWLEDGE), notebook.ok("fragile")), (expected, "4"))
