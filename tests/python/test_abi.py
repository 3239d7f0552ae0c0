import ctypes

from conftest import ROOT

from overlap2d import _abi


def test_structs_are_laid_out_as_the_compiler_recorded():
    members, sizes = {}, {}
    for line in (ROOT / "packaging/abi.txt").read_text().splitlines():
        kind, name, value, *_ = [*line.split(), ""]
        if kind == "member":
            struct, member = name.split(".", 1)
            members.setdefault(struct, {})[member] = int(value)
        elif kind == "size":
            sizes[name] = int(value)
    structs = [
        each
        for each in vars(_abi).values()
        if isinstance(each, type)
        and issubclass(each, ctypes.Structure)
        and not each.__name__.startswith("ov2_py_")
    ]
    assert len(structs) > 30
    for struct in structs:
        ours = {name: getattr(struct, name).offset for name, _ in struct._fields_}
        assert ours == {name: members[struct.__name__][name] for name in ours}, struct
        # Findings are only read, one at a time, and only in part.
        if struct.__name__ in sizes and struct is not _abi.Finding:
            assert ctypes.sizeof(struct) == sizes[struct.__name__], struct
