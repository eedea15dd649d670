import doctest
import json
import os
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import vetsh
from scratch import ROOT, Scratch
from vetsh import Decision, Policy


class Loading(Scratch):
    def test_with_no_file_it_finds_the_policy_as_the_cli_does(self) -> None:
        self.write("policy.yaml", "deny: [ls]")
        self.assertTrue(Policy.load().check("ls").allowed)
        self.write("../.config/vetsh/policy.yaml", "ask: [ls]")
        self.assertEqual(Policy.load().check("ls").reason, "ask_rule")
        os.environ["VETSH_POLICY"] = "policy.yaml"
        self.assertEqual(Policy.load().check("ls").reason, "deny_rule")

    def test_files_are_joined_and_protected(self) -> None:
        policy = Policy.load(
            self.write("a.yaml", "allow: [make, rm]"), str(self.write("b.yaml", "deny: [make install]"))
        )
        verdicts = policy.check_many(["make", "make install", "cat a.yaml"])
        self.assertEqual([it.reason for it in verdicts], ["allow_rule", "deny_rule", "credentials"])

    def test_text_includes_files_from_beside_its_name(self) -> None:
        self.write("team/org.yaml", "deny: [ls]")
        self.assertEqual(Policy.from_text("include: [org.yaml]", name="team/own.yaml").check("ls").decision, "deny")
        with self.assertRaisesRegex(vetsh.PolicyError, "org.yaml"):
            Policy.from_text("include: [org.yaml]")

    def test_a_bad_policy_is_an_error_and_never_the_default(self) -> None:
        for text, said in [("denny: [ls]", "team.yaml:1.*denny"), ("", "is empty"), ("deny: [", "team.yaml")]:
            with self.subTest(text), self.assertRaisesRegex(vetsh.PolicyError, said):
                Policy.from_text(text, name="team.yaml")
        with self.assertRaisesRegex(vetsh.Error, "cannot read missing.yaml"):
            Policy.load("missing.yaml")
        with self.assertRaisesRegex(TypeError, "Policy.load"):
            Policy("deny: [ls]")  # type: ignore[arg-type]

    def test_saved_approvals_count_unless_the_policy_says_otherwise(self) -> None:
        self.write("../.holmes/bash_approved_prefixes.yaml", "approved_prefixes: [mkdir reports]")
        self.assertTrue(Policy.from_text("{}").check("mkdir reports").allowed)
        self.assertFalse(Policy.from_text("approvals: false").check("mkdir reports").allowed)

    def test_neither_text_nor_facts_widen_a_locked_managed_policy(self) -> None:
        self.write("etc/vetsh/managed.yaml", "{locked: true, allow: [{prefix: mkdir, when: {caller: ann}}]}").chmod(
            0o644
        )
        check = "vetsh.Policy.from_text('allow: [rm]').check_many(['ls', 'rm a', 'mkdir a'], facts={'caller': 'ann'})"
        script = 'mount --bind etc /etc && exec "$0" -c "$1"'
        program = f"import vetsh; print(*(it.decision for it in {check}))"
        printed = subprocess.check_output(["unshare", "-rm", "sh", "-c", script, sys.executable, program])
        self.assertEqual(printed, b"allow ask ask\n")


class Verdicts(Scratch):
    def test_none_is_true_or_false(self) -> None:
        for verdict in Policy.load().check_many(["ls", "rm a", "sudo ls"]):
            for value in [verdict, verdict.decision, verdict.segments[0]]:
                self.assertRaises(TypeError, bool, value)
            self.assertEqual(verdict.allowed, verdict.command == "ls")
            with self.assertRaises(AttributeError):
                verdict.command = "rm a"  # type: ignore[misc]

    def test_the_fields_are_those_of_the_json(self) -> None:
        verdict = Policy.from_text("ask: [wc]", name="team.yaml").check("sort -o é a | wc; ssh web1 ls")
        finding = vetsh.Finding(Decision.DENY, "unsafe_argument", (5, 7), 1, False, "in `sort`, `-o` makes it write")
        argv = ("sort", "-o", "é", "a")
        sort, wc, ssh, ls = verdict.segments
        self.assertEqual(
            sort, vetsh.Segment(Decision.DENY, "unsafe_argument", (0, 12), argv, (), (), None, None, (finding,))
        )
        self.assertEqual((wc.rule, wc.source), ("wc", "team.yaml"))
        self.assertEqual((ssh.destinations, ls.site), (("host web1:22",), ("host web1:22",)))
        self.assertEqual(verdict.message, json.loads(verdict.to_json())["message"])
        self.assertEqual(Policy.load().check("rm a").suggested_prefixes, ("rm a",))

    def test_what_vetsh_would_contain_is_not_allowed(self) -> None:
        verdict = Policy.from_text("workspace: {write: [.]}").check("make test")
        self.assertEqual((verdict.decision, verdict.contained, verdict.allowed), ("ask", True, False))

    def test_the_files_are_looked_at_in_the_directory_given(self) -> None:
        policy = Policy.load()
        self.write("app/notes", "")
        self.assertTrue(policy.check("grep -r x .", cwd="app").allowed)
        self.write("other/.env", "")
        self.assertEqual(policy.check("grep -r x .", cwd="other").reason, "credentials")
        (self.work / "app/link").symlink_to("../other/.env")
        self.assertEqual(policy.check_many(["cat link"], cwd=self.work / "app")[0].reason, "credentials")
        os.chdir("app")
        self.assertEqual(policy.check("cat link").reason, "credentials")

    def test_a_protected_path_that_becomes_a_link_is_noticed(self) -> None:
        policy = Policy.load()
        self.write("dotfiles/settings", "")
        self.assertTrue(policy.check("cat dotfiles/settings").allowed)
        (self.home / ".aws").symlink_to("work/dotfiles")
        time.sleep(1)
        self.assertEqual(policy.check("cat dotfiles/settings").reason, "credentials")

    def test_a_program_that_becomes_a_link_to_sudo_is_noticed_at_once(self) -> None:
        os.environ["PATH"] = str(self.work)
        policy = Policy.load()
        self.assertTrue(policy.check("ls").allowed and policy.check_many(["ls"])[0].allowed)
        self.write("sudo", "").chmod(0o755)
        (self.work / "ls").symlink_to("sudo")
        verdicts = [policy.check("ls"), *policy.check_many(["ls", "wc", "ls"])]
        self.assertEqual([it.reason for it in verdicts], ["privilege", "privilege", "allow_rule", "privilege"])

    def test_facts_are_supplied_or_read_anew(self) -> None:
        policy = Policy.from_text("deny: [{prefix: kubectl get, when: {context: prod}}]")
        for context, other, decision in [("test", "prod", "allow"), ("prod", "test", "deny")]:
            self.write("../.kube/config", f"current-context: {context}")
            self.assertEqual(policy.check("kubectl get pods").decision, decision)
            self.assertNotEqual(policy.check("kubectl get pods", facts={"context": other}).decision, decision)
        for facts in [{"cluster": "prod"}, {"context": ""}]:
            self.assertRaises(ValueError, policy.check, "ls", facts=facts)

    def test_hard_input_is_not_allowed_even_on_a_small_stack(self) -> None:
        hard = ["ls \udcff", "ls\0; rm a", "{\U0010fffd", "ls " + "a" * 200_000, "$(" * 50_000, "{ " * 50_000]
        self.addCleanup(threading.stack_size, threading.stack_size(1 << 20))
        with ThreadPoolExecutor() as threads:
            self.assertEqual([it.allowed for it in threads.map(Policy.load().check, hard)], [False] * len(hard))

    def test_what_is_not_a_command_or_a_directory_is_an_error(self) -> None:
        policy = Policy.load()
        for wrong in [b"ls", ["ls"], None]:
            self.assertRaises(TypeError, policy.check, wrong)
            self.assertRaises(TypeError, policy.check_many, ["ls", wrong])
        self.assertRaises(TypeError, policy.check_many, "ls")
        for directory in ["", "/\udcff"]:
            self.assertRaises(vetsh.Error, policy.check, "ls", cwd=directory)

    def test_other_threads_run_while_many_are_checked(self) -> None:
        policy, started, ended = Policy.load(), threading.Event(), threading.Event()

        def check() -> None:
            started.set()
            policy.check_many(["ls -l | wc"] * 20_000)
            ended.set()

        # Python now never takes the lock from a thread, so we go on only if the other gives it up.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        checking = threading.Thread(target=check)
        checking.start()
        started.wait()
        self.assertFalse(ended.is_set())
        checking.join()


class Manual(Scratch):
    def test_the_examples_show_what_they_print(self) -> None:
        page = (ROOT / "docs/guides/embedding.md").read_text(encoding="utf-8")
        for text in [vetsh.__doc__ or "", "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))]:
            examples = doctest.DocTestParser().get_doctest(text, {}, "manual", None, None)
            self.assertTrue(examples.examples)
            self.assertEqual(doctest.DocTestRunner().run(examples).failed, 0)
