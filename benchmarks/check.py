"""A cold `certify check` and `certify --help`, against `python -c "import sympy"`."""

from processes import command, import_sympy

TARGETS = {
    "--help": "under 1",
    "check": "at most 20, in under 500 MB",
}


def main():
    sympy = import_sympy()
    print(f'python -c "import sympy": {sympy.seconds:.2f} s')
    for line, target in TARGETS.items():
        seconds, megabytes = command(line, runs=3)
        aim = f" (target: {target})" if target else ""
        print(
            f"certify {line}: {seconds:.2f} s, {megabytes:.0f} MB, {seconds / sympy.seconds:.2f} times that{aim}"
        )


if __name__ == "__main__":
    main()
