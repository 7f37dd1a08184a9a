"""Each rule of `advice.toml` against the installed compiler, through the kernel."""

import re

import advice
from notebook import OneKernel

COMPILER_ERROR = r"^(\[\w+\] )?Error\b"


class Advice(OneKernel):
    def get_first_line(self, code):
        return self.notebook.run(code, "scratch").error.split("\n")[0]

    def test_each_example_gets_its_rules_advice(self):
        self.enter(3)
        for rule in advice.RULES:
            self.assertTrue(rule["examples"], rule)
            literal_parts = re.split(r"\$\{\w+\}", rule["advice"])
            expected = "^" + ".+".join(map(re.escape, literal_parts)) + "$"
            for code in rule["examples"]:
                with self.subTest(code):
                    self.assertRegex(self.get_first_line(code), expected)

    def test_each_near_miss_gets_only_the_compilers_text(self):
        self.enter(3)
        for rule in advice.RULES:
            self.assertTrue(rule["near_misses"], rule)
            for code in rule["near_misses"]:
                with self.subTest(code):
                    self.assertRegex(self.get_first_line(code), COMPILER_ERROR)

    def test_mistakes_that_only_a_notebook_has(self):
        notebook = self.enter(3)
        notebook.ok("let x = 5u32;")
        for code in ["let", "let y =", "let y = 5"]:
            self.assertEqual(self.get_first_line(code), advice.UNFINISHED_LET)
        self.assertEqual(self.get_first_line("x = 3;"), "To change `x`, make it with `let mut x`.")
        stderr = notebook.run("x - std::hint::black_box(6)").stderr
        self.assertTrue(stderr.startswith("A subtraction went below zero"), stderr)

    def test_a_syntax_error_shows_the_line_as_typed(self):
        error = self.enter(3).run("// Café\nlet a = 1;\nfn pick(in: u32) -> u32 { 1 }").error
        self.assertIn("3 | fn pick(in: u32) -> u32 { 1 }", error)
        self.assertNotRegex(error, "delimiter|cfg|<anon>")
