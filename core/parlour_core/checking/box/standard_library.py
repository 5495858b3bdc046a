"""Building the C and C++ libraries for WebAssembly from the source in the ziglang package. It takes about a minute.

zig's own build of the C++ library has no exceptions and no <fstream>, so Parlour makes its own.
"""

import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.box.tools import ADDRESS_CHECKS, TARGET, run_zig_for_setup, system_include_flags
from parlour_core.checking.running.runner import Runner, scratch_folder

ARCHIVES = ("libc++.a", "libc.a", "libzigc.a", "libcompiler_rt.a")
"""In the order that they are linked."""


class _Edit(NamedTuple):
    header: str
    pattern: str
    replacement: str


_SETTINGS = {
    "ABI_VERSION": 1,
    "ABI_NAMESPACE": "__1",
    "HAS_THREADS": 0,
    "HAS_MONOTONIC_CLOCK": 1,
    "HAS_TERMINAL": 1,
    "HAS_MUSL_LIBC": 1,
    "HAS_VENDOR_AVAILABILITY_ANNOTATIONS": 0,
    "HAS_FILESYSTEM": 1,
    "HAS_RANDOM_DEVICE": 1,
    "HAS_LOCALIZATION": 1,
    "HAS_UNICODE": 1,
    "HAS_WIDE_CHARACTERS": 1,
    "PSTL_BACKEND_SERIAL": "",
    "HARDENING_MODE_DEFAULT": "_LIBCPP_HARDENING_MODE_NONE",
    "ASSERTION_SEMANTIC_DEFAULT": "_LIBCPP_ASSERTION_SEMANTIC_QUICK_ENFORCE",
}
_NEW_HEADERS = {
    "__config_site": "".join(f"#define _LIBCPP_{name} {value}\n" for name, value in _SETTINGS.items()),
    "__assertion_handler": 'extern "C" void __parlour_library_check_failed(const char*);\n'
    "#define _LIBCPP_ASSERTION_HANDLER(message) ::__parlour_library_check_failed(message)\n",
    # <filesystem> tries this call of Linux's before it copies a file for itself.
    "__copy_file_range.h": "template <class... Any> long copy_file_range(Any...) { return -1; }\n",
}
_EDITS = (
    _Edit("__config", r"\n#include <__configuration", r"\n#include <__config_site>\g<0>"),
    # A failed check gives only its reason, so that a program holds no path of this machine.
    _Edit("__assert", r"_LIBCPP_ASSERTION_HANDLER\(__FILE__.*?message \"\\n\"\)", "_LIBCPP_ASSERTION_HANDLER(message)"),
    # cin >> x on "2.5c" leaves the c, as with g++. Unedited, it is taken for a hexadecimal digit, and the read fails.
    _Edit(
        "__locale_dir/num.h",
        r"  char __x = __src\[__f\];\n(?=  if \(__x == '-' \|\| __x == '\+'\) {\n    if \(__a_end == __a)",
        r"\g<0>  if (__x > '9' && (std::toupper(__x) != __exp || __a_end == __a)) return -1;\n",
    ),
    # sort, unique and their like take an operator that the student did not declare const.
    _Edit("__algorithm/comp.h", r"const _T1& __x, const _T2& __y", "_T1&& __x, _T2&& __y"),
    _Edit("__algorithm/comp.h", r"const _Tp& __lhs, const _Up& __rhs", "_Tp&& __lhs, _Up&& __rhs"),
    _Edit(
        "list", r"(::remove\(const value_type& __x\) {.*?)const_iterator(.*?)const_iterator", r"\1iterator\2iterator"
    ),
    # A vector destroys its elements from the first to the last, which shows if their destructors print.
    _Edit(
        "__vector/vector.h",
        r"while \(__new_last != __soon_to_be_end\)\n(.*?)--__soon_to_be_end",
        r"for (pointer __each = __new_last; __each != __soon_to_be_end; ++__each)\n\1__each",
    ),
    # uniform_int_distribution<char>
    _Edit(
        "__random/is_valid.h",
        r"struct __libcpp_random_is_valid_inttype : false_type {};",
        r"\g<0>\ntemplate <>\nstruct __libcpp_random_is_valid_inttype<char> : true_type {};",
    ),
    # The rest give the same numbers from the same seed as g++ does.
    _Edit("__random/default_random_engine.h", "typedef minstd_rand ", "typedef minstd_rand0 "),
    _Edit("__random/uniform_int_distribution.h", "#include <__config>", r"\g<0>\n#include <__gnu_random.h>"),
    _Edit(
        "__random/uniform_int_distribution.h",
        r"  typedef __conditional_t<sizeof\(result_type\) <= sizeof\(uint32_t\).*?\n}",
        "  return result_type(std::__gnu_up_to(__g, uint64_t(__p.b()) - uint64_t(__p.a())) + uint64_t(__p.a()));\n}",
    ),
    _Edit("__algorithm/shuffle.h", "#include <__config>", r"\g<0>\n#include <__gnu_random.h>"),
    _Edit(
        "__algorithm/shuffle.h",
        r"(\nrandom_shuffle\(_RandomAccessIterator __first, _RandomAccessIterator __last\) {).*?\n}",
        r"\1 std::__gnu_shuffle_by(__first, __last, [](long __n) { return ::rand() % __n; }); }",
    ),
    _Edit(
        "__algorithm/shuffle.h",
        r"(_RandomNumberGenerator& __rand\)\n#  endif\n{).*?\n}",
        r"\1 std::__gnu_shuffle_by(__first, __last, __rand); }",
    ),
    _Edit(
        "__algorithm/shuffle.h",
        r"\(void\)std::__shuffle<_ClassicAlgPolicy>\(.*?;",
        "std::__gnu_shuffle(__first, __last, __g);",
    ),
)
_COMPILER_HEADERS = ("__std*", "__float*", "std*.h", "float.h", "limits.h", "inttypes.h", "iso646.h", "unwind.h")

_CXX_FLAGS = (
    *("-std=c++23", "-D_LIBCPP_BUILDING_LIBRARY", "-DLIBCXX_BUILDING_LIBCXXABI"),
    *("-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES", "-DLIBC_NAMESPACE=__llvm_libc_common_utils"),
)
_ABI_FLAGS = (
    *_CXX_FLAGS,
    *("-D_LIBCXXABI_BUILDING_LIBRARY", "-D_LIBCXXABI_HAS_NO_THREADS", "-DLIBCXXABI_NON_DEMANGLING_TERMINATE"),
)
_CXX_UNITS = (
    *("locale", "ios", "ios.instantiations", "iostream", "ostream", "fstream", "stdexcept", "exception", "new_handler"),
    *("new_helpers", "system_error", "error_category", "memory", "hash", "vector", "typeinfo", "call_once"),
    *("verbose_abort", "functional", "chrono", "random", "algorithm", "optional", "variant", "any", "bind", "valarray"),
    *("charconv", "regex", "print", "strstream", "filesystem/path", "filesystem/filesystem_error"),
    *("filesystem/filesystem_clock", "filesystem/directory_iterator", "filesystem/directory_entry"),
    *("ryu/d2fixed", "ryu/d2s", "ryu/f2s"),
)
_ABI_UNITS = (
    *("abort_message", "cxa_aux_runtime", "cxa_default_handlers", "cxa_exception", "cxa_exception_storage"),
    *("cxa_guard", "cxa_handlers", "cxa_personality", "cxa_virtual", "fallback_malloc", "private_typeinfo"),
    *("stdlib_exception", "stdlib_stdexcept", "stdlib_typeinfo"),
)
_UNITS = {
    **{f"libcxx/src/{name}.cpp": _CXX_FLAGS for name in _CXX_UNITS},
    **{f"libcxxabi/src/{name}.cpp": _ABI_FLAGS for name in _ABI_UNITS},
    # With checks, or a string in a deleted node would be read unseen.
    "libcxx/src/string.cpp": (*_CXX_FLAGS, *ADDRESS_CHECKS),
    "libcxx/src/filesystem/operations.cpp": (*_CXX_FLAGS, "-include", "__copy_file_range.h"),
    "libunwind/src/Unwind-wasm.c": ("-std=c23", "-D_LIBUNWIND_HIDE_SYMBOLS"),
}
_FLAGS = (*TARGET, "-w", "-Os", "-DNDEBUG")
_C_LIBRARY_STEPS = len(_UNITS)
"""The C library is one job, which takes about as long as all the others."""

RECIPE = repr((_NEW_HEADERS, _EDITS, _COMPILER_HEADERS, _UNITS, _FLAGS))
"""All that the result depends on, besides zig."""
STEPS = len(_UNITS) + _C_LIBRARY_STEPS


def build(source: Path, own_headers: Path, target: Path, runner: Runner) -> None:
    """Fill `target` with the folders c, c++ and clang, which hold headers, and with the archives."""
    _copy_headers(source, target)
    with scratch_folder() as work:

        def compile_unit(unit: str) -> None:
            folders = [target / "clang", target / "c"]
            if unit.endswith(".cpp"):
                folders = [target / "c++", own_headers, *folders]
            sources = [f"-I{source / name}" for name in ("libcxx/src", "libcxx/libc", "libunwind/include")]
            flags = [*_FLAGS, *_UNITS[unit], *system_include_flags(*folders), *sources, f"-ffile-prefix-map={source}="]
            run_zig_for_setup(runner, ["clang", *flags, "-c", source / unit, "-o", _object_name(unit)], work)
            runner.advance()

        jobs: list[Callable[[], None]] = [partial(_build_c_library, target, runner)]
        jobs += [partial(compile_unit, unit) for unit in _UNITS]
        with runner.in_parallel(lambda job: job(), jobs) as results:
            list(results)
        run_zig_for_setup(runner, ["ar", "rcs", target / "libc++.a", *map(_object_name, _UNITS)], work)


def _object_name(unit: str) -> str:
    return unit.replace("/", "_") + ".o"


def _copy_headers(source: Path, target: Path) -> None:
    shutil.copytree(source / "libcxx/include", target / "c++", ignore=shutil.ignore_patterns("__cxx03"))
    shutil.copytree(source / "libcxxabi/include", target / "c++", dirs_exist_ok=True)
    shutil.copytree(source / "libc/include/generic-musl", target / "c")
    shutil.copytree(source / "libc/include/wasm-wasi-musl", target / "c", dirs_exist_ok=True)
    (target / "clang").mkdir()
    for pattern in _COMPILER_HEADERS:
        for path in (source / "include").glob(pattern):
            shutil.copy(path, target / "clang")
    for name, text in _NEW_HEADERS.items():
        (target / "c++" / name).write_bytes(f"#pragma once\n{text}".encode())
    for edit in _EDITS:
        path = target / "c++" / edit.header
        text, count = re.subn(edit.pattern, edit.replacement, path.read_text("utf-8"), count=1, flags=re.S)
        if not count:
            raise RuntimeError(f"{edit.header} has changed in this version of ziglang: it lacks {edit.pattern}")
        path.write_bytes(text.encode())


def _build_c_library(target: Path, runner: Runner) -> None:
    """Linking an empty program makes zig build the archives into its cache."""
    with scratch_folder() as work, scratch_folder() as cache:
        (work / "empty.c").write_text("int main(void) { return 0; }\n")
        caches = {"ZIG_GLOBAL_CACHE_DIR": str(cache), "ZIG_LOCAL_CACHE_DIR": str(cache)}
        run_zig_for_setup(runner, ["cc", "-target", "wasm32-wasi", "-Os", "empty.c", "-o", "empty.wasm"], work, caches)
        for name in ARCHIVES[1:]:
            shutil.copy(next(cache.glob(f"o/*/{name}")), target)
    runner.advance(_C_LIBRARY_STEPS)
