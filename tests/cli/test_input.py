import bz2
import gzip
import lzma

from command import CommandTest, tiltsat

CNF = "p cnf 2 2\n1 2 0\n-1 0\n"


class Input(CommandTest):
    def test_compressed_and_encoded_files_read_as_plain_ones(self):
        plain = CNF.encode()
        windows = CNF.replace("\n", "\r\n")
        for content in [
            gzip.compress(plain),
            bz2.compress(plain),
            lzma.compress(plain),
            windows.encode("utf-8-sig"),
            windows.encode("utf-16"),
            b"c old Mac\r" + plain.replace(b"\n", b"\r"),
        ]:
            self.assertEqual(tiltsat("sample", "-n", 1, self.file("x", content)).stdout, "-1 2 0\n")

    def test_unreadable_files_are_bad_input(self):
        truncated = self.file("x.cnf.xz", lzma.compress(CNF.encode())[:-20])
        for path in [
            truncated,
            self.folder / "absent.cnf",
            self.folder,
            self.file("x.pl", "a :- !."),
            self.file("empty.cnf", ""),
        ]:
            run = tiltsat("sample", path)
            self.assertEqual(run.returncode, 65, path)
            self.assertIn(str(path), run.stderr)

    def test_empty_standard_input_is_not_a_program(self):
        self.assertEqual(tiltsat("solve").returncode, 65)

    def test_includes_are_rewritten_and_keep_their_places(self):
        part = self.file("parts/coin.lp", "% a coin\n1::heads.\n")
        main = self.file("parts/main.lp", '#include "coin.lp".\nwin :- heads.\n')
        self.assertIn("heads win", tiltsat("sample", "-n", 1, main, part).stdout)
        self.assertIn(f"heads ({part}:2)", tiltsat("sample", main, part).stderr)
        main.write_text('#include "coin.lp".\n\nwin :- :- .\n')
        self.assertIn(f"{main}:3:", tiltsat("sample", main).stderr)

    def test_a_missing_grounder_says_how_to_get_it(self):
        run = tiltsat("solve", stdin="a.", env={"PATH": str(self.folder)})
        self.assertEqual(run.returncode, 65)
        self.assertIn("apt install gringo", run.stderr)

    def test_bad_usage(self):
        cnf = self.file("x.cnf", CNF)
        for arguments in [
            [],
            ["smaple"],
            ["sample", "-n", "-1"],
            ["sample", "-n", "0"],
            ["sample", "-t", "nan"],
            ["sample", "--policy", "best"],
            ["sample", "--threads", "0"],
            ["solve", cnf, cnf],
        ]:
            self.assertEqual(tiltsat(*arguments, stdin=CNF).returncode, 64, arguments)

    def test_options_do_not_swallow_files(self):
        run = tiltsat(
            "sample",
            "--target",
            "1=1",
            "--target",
            "2=0",
            self.file("x.cnf", "p cnf 2 0\n"),
            "-n",
            1,
        )
        self.assertEqual(run.stdout, "1 -2 0\n")
