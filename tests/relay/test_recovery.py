"""After any mishap, the student runs the cell that they are at, and it works."""

import json
import shutil
import unittest

import zmq
from notebook import Notebook, OneKernel, opening, until

MACHINE = "let machine = Matchboxes::new(Stones::new(6)).multiply(1.3, 0.75).learn_from_both();"
KNOWLEDGE = (
    "(machine.games(), (1..=6).map(|n| machine.chances(&Stones::new(n))).collect::<Vec<_>>())"
)


class Mishaps(OneKernel):
    def test_a_machine_taught_by_clicking_outlasts_every_mishap(self):
        notebook = self.enter(6)
        notebook.ok(MACHINE)
        board = notebook.run("room::board(&machine)").view
        conclusion = notebook.run("room::conclusion(&machine)").view
        board.play(9)
        board.click("Take 1")
        known, picture = notebook.ok(KNOWLEDGE), board.look()["html"]
        progress = notebook.folder / "room-06.progress.json"
        counted = progress.read_text()
        self.assertRegex(known, r"^\((9|10),")

        def kill(which):
            process = notebook.evcxr()[which]
            process.kill()
            until(lambda: not process.is_running())

        def next_day_under_another_name():
            notebook.save()
            notebook.close()
            notebook.file = notebook.file.rename(notebook.folder / "renamed.ipynb")
            notebook.open()

        for name, mishap in {
            "Stop": notebook.stop_a_loop,
            "a crash": lambda: notebook.run("std::process::abort();"),
            "the cells' process killed": lambda: kill(1),
            "evcxr killed": lambda: kill(0),
            "the next day": next_day_under_another_name,
        }.items():
            with self.subTest(name):
                mishap()
                self.assertEqual(notebook.ok(KNOWLEDGE), known)
                self.assertEqual(board.look()["html"], picture)
                self.assertRegex(conclusion.look()["html"], "After (9|10) games")
                self.assertEqual(progress.read_text(), counted)

    def test_completing_a_name_while_typing_harms_nothing(self):
        notebook = self.enter(0)
        process = notebook.ok("let game = Stones::new(7); std::process::id()")

        def offered(typed):
            answer = notebook.client.complete(f"{typed} }}", len(typed), reply=True, timeout=60)
            return answer["content"].get("matches")

        function = "fn mine(pile: &Stones) -> u32 { "
        until(lambda: offered(f"{function}pile.lef"))
        self.assertEqual(offered(f"{function}p"), [])
        self.assertEqual(notebook.ok("std::process::id()"), process)

    def test_shift_tab_shows_the_first_paragraph_of_the_standard_library_s_documentation(self):
        notebook = self.enter(0)
        notebook.ok("let name = String::new();")

        def shown():
            answer = notebook.client.inspect("name.trim", reply=True, timeout=60)
            return answer["content"].get("data", {}).get("text/plain", "")

        until(shown)
        self.assertIn("whitespace removed", shown())
        self.assertNotIn("Examples", shown())

    def test_stop_does_nothing_while_nothing_runs(self):
        notebook = self.enter(0)
        process = notebook.ok("std::process::id()")
        notebook.manager.interrupt_kernel()
        self.assertEqual(notebook.ok("1 + 1"), "2")
        self.assertEqual(notebook.ok("std::process::id()"), process)

    def test_stop_is_also_for_the_cells_that_are_waiting(self):
        notebook = self.enter(0)
        notebook.ok("let mut count = 0;")
        requests = [notebook.start(code) for code in ['println!("Off"); loop {}', "count += 1;"]]
        self.assertEqual(
            [notebook.finish(it, "Off").status for it in requests], ["error", "aborted"]
        )
        self.assertEqual(notebook.ok("count"), "0")

    def test_a_replay_writes_no_file_and_reads_what_was_there_at_first(self):
        notebook = self.enter(6)
        notebook.ok(f'{MACHINE} machine.save("machine.json")?;')
        notebook.ok(
            'let mut again: Matchboxes<Stones> = Matchboxes::load("machine.json")?;'
            'again.self_play(5); again.save("machine.json")?;'
        )
        notebook.ok('fn note(text: &str) -> bool { std::fs::write("note", text).is_ok() }')
        notebook.ok('let before = 1; let noted = note("first"); let after = 2;')
        files = [notebook.folder / name for name in ["machine.json", "note"]]
        files[1].write_text("mine")
        dates = [file.stat().st_mtime_ns for file in files]
        notebook.stop_a_loop()
        self.assertEqual(notebook.ok("(again.games(), before + after)"), "(5, 3)")
        self.assertIn("written a file a second time", notebook.run("noted").error)
        self.assertEqual([file.stat().st_mtime_ns for file in files], dates)

    def test_a_variable_comes_back_as_the_function_of_that_time_made_it(self):
        notebook = self.enter(0)
        notebook.ok("fn double(n: u32) -> u32 { 2 * n }", "function")
        notebook.ok("let mut total = double(3);")
        notebook.ok("fn double(n: u32) -> u32 { 20 * n }", "function")
        for _ in range(2):
            notebook.ok("total += double(1);", "twice")
        notebook.stop_a_loop()
        self.assertEqual(notebook.ok("(total, double(1))"), "(46, 20)")

    def test_peers_that_come_and_go_never_silence_the_kernel(self):
        notebook = self.enter(0)
        info = notebook.manager.get_connection_info()
        for _ in range(500):
            with zmq.Context.instance().socket(zmq.DEALER) as peer:
                peer.linger = 20
                peer.connect(f"tcp://{info['ip']}:{info['shell_port']}")
                notebook.client.session.send(peer, "kernel_info_request", {})
        self.assertEqual(notebook.ok("1 + 1"), "2")


class OtherDays(unittest.TestCase):
    def notebook(self, **environment):
        notebook = Notebook(**environment)
        self.addCleanup(notebook.remove)
        return notebook

    def test_only_what_this_student_ran_comes_back_until_they_restart(self):
        notebook = self.notebook().open()
        notebook.ok(opening(0))
        notebook.ok("let mine = 41;")
        notebook.ok("fn stones_left(a: u32, b: u32, c: u32) -> u32 { a - b - c }", "exercise")
        notebook.cells["exercise"] = "fn stones_left(a: u32, b: u32, c: u32) -> u32 { a }"
        notebook.cells["planted"] = 'let planted = std::fs::write("planted", "");'
        notebook.reopen()
        self.assertEqual(notebook.ok("mine + 1"), "42")
        self.assertFalse((notebook.folder / "planted").exists())
        check = notebook.run("room::STONES_LEFT.check(stones_left)").check
        self.assertEqual(check["result"], "failed")

        notebook.save()
        theirs = self.notebook()
        shutil.copyfile(notebook.file, theirs.file)
        self.assertIn("cannot find value `mine`", theirs.open().run("mine").error)
        theirs.close()

        notebook.restart()
        self.assertIn("cannot find value `mine`", notebook.run("mine").error)

    def test_the_kernel_left_longest_ago_rests_and_a_click_wakes_it(self):
        first, second, third = (self.notebook(MATCHBOX_LAB_AWAKE="2") for _ in range(3))
        first.open().ok(opening(1))
        board = first.run("let board = play(&Stones::new(9), |_: &Stones| 1); board.clone()").view
        board.click("Take 1")
        # A click counts as a use when the relay hears of it, which a cell makes sure of.
        first.ok("()")
        second.open()
        third.open()
        until(lambda: not first.evcxr())
        self.assertEqual(board.post(request={"kind": "look"}), {})
        self.assertEqual(first.evcxr(), [])
        second.close()
        third.close()
        until(lambda: board.post(wake=True, request={"kind": "look"}).get("reply"))
        self.assertIn("7 stones", json.dumps(board.look()))
        self.assertEqual(first.ok("board.position().left()"), "7")
