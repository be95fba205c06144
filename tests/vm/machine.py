"""The guest under QEMU: its power switch, and the line to guest/hands.py inside it."""

import json
import socket
import subprocess

PATIENCE = 600  # seconds of real time for any one step, however busy the host
_FASTER = "mitigations=off nokaslr norandmaps init_on_alloc=0 lsm=capability cryptomgr.notests"


class Machine:
    def __init__(self, card):
        self._card = card
        self._qemu = None

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def power_on(self):
        card = self._card
        # As the Pi's firmware does, take the kernel's arguments from the boot partition.
        arguments = subprocess.check_output(
            ["mtype", "-i", card / "boot.img", "::cmdline.txt"], text=True
        ).strip()
        self._socket, theirs = socket.socketpair()
        options = {
            # The guest's clock counts instructions, 500 million a second, not the host's time.
            "-icount": "shift=1",
            "-accel": "tcg",
            "-cpu": "max,-la57",
            "-m": "512",
            "-nic": "none",
            "-display": "none",
            "-serial": f"file:{card / 'console.log'}",
            "-kernel": card / "vmlinux",
            "-initrd": card / ("initrd-debian" if "overlayroot" in arguments else "initrd-plain"),
            "-append": f"{arguments} console=ttyS1 quiet panic=-1 {_FASTER}",
            "-chardev": f"socket,id=hands,fd={theirs.fileno()}",
        }
        command = ["qemu-system-x86_64", "-nodefaults", "-no-reboot"]
        command += ["-serial", "null"]  # on a Pi, ttyS0 is on two of the box's pins
        command += [word for option in options.items() for word in option]
        command += ["-device", "virtio-serial", "-device", "virtserialport,chardev=hands"]
        for image in ("root.img", "boot.img"):
            command += ["-drive", f"file={card / image},format=raw,if=virtio,cache=unsafe"]
        with theirs:
            self._qemu = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
            )
        self._socket.settimeout(PATIENCE)
        self._replies = self._socket.makefile("rb")
        assert self._reply() == "hello"

    def cut_power(self):
        """Whatever the guest has not sent to its disk is lost."""
        if self._qemu is not None:
            self._qemu.kill()
            self._qemu.wait()
            self._replies.close()
            self._socket.close()
            self._qemu = None

    def wait_for_power_off(self):
        self._qemu.wait(PATIENCE)
        self.cut_power()

    def console(self):
        return (self._card / "console.log").read_text(errors="replace")

    def send(self, function, *arguments):
        """Starts a function of guest/, for when the answer is not going to come."""
        self._socket.sendall(json.dumps([function, *arguments]).encode() + b"\n")

    def call(self, function, *arguments):
        self.send(function, *arguments)
        return self._reply()

    def attempt(self, command):
        """A shell command's exit status and all that it printed."""
        status, out, errors = self.call("hands.shell", command)
        return status, (out + errors).strip()

    def run(self, command):
        status, out, errors = self.call("hands.shell", command)
        assert status == 0, f"{command} exited with {status}:\n{out}{errors}"
        return out.strip()

    def read(self, path):
        return bytes.fromhex(self.call("hands.read", path))

    def write(self, path, text):
        self.call("hands.write", path, text)

    def wait_for(self, condition, seconds=90, every=0.05, describe=str):
        """The condition's first true value. The time allowed is the guest's own."""
        deadline = self.call("hands.clock") + seconds
        while not (value := condition()):
            assert self.call("hands.clock") < deadline, f"waited {seconds} s: {describe()}"
            self.call("hands.sleep", every)
        return value

    def _reply(self):
        try:
            reply = json.loads(self._replies.readline())
        except (OSError, ValueError) as error:
            self.cut_power()
            raise AssertionError(f"the guest stopped answering:\n{self.console()}") from error
        assert "error" not in reply, reply["error"]
        return reply["value"]
