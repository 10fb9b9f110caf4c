"""Compiles through libhlsl with ctypes, and writes the object to the standard output.

python3 compile.py PREFIX/lib/libhlsl.so.1 -T cs_6_0 blur.hlsl > blur.dxil
"""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_size_t, c_uint32, c_void_p

OK = 0
OUTPUT_OBJECT, OUTPUT_MESSAGES = 0, 1
NO_LIMIT = 0xFFFFFFFF


class Request(ctypes.Structure):
    """The first members of hlsl_request. Its size says that the rest have their defaults."""

    _fields_ = [
        ("size", c_size_t),
        ("arguments", POINTER(c_char_p)),
        ("argument_count", c_size_t),
    ]


def output(hlsl: ctypes.CDLL, job: c_void_p, kind: int) -> bytes:
    size = c_size_t()
    address = hlsl.hlsl_get_output(job, kind, byref(size))
    return ctypes.string_at(address, size.value)


def main(library: str, arguments: list[str]) -> int:
    hlsl = ctypes.CDLL(library)
    hlsl.hlsl_get_output.restype = c_void_p

    instance, job = c_void_p(), c_void_p()
    problem = ctypes.create_string_buffer(512)
    if hlsl.hlsl_create(None, byref(instance), problem, c_size_t(len(problem))) != OK:
        print(problem.value.decode(), file=sys.stderr)
        return 1

    words = (c_char_p * len(arguments))(*(word.encode() for word in arguments))
    request = Request(ctypes.sizeof(Request), words, len(words))
    status: int = hlsl.hlsl_submit(instance, byref(request), byref(job))
    if status == OK:
        status = hlsl.hlsl_wait(job, c_uint32(NO_LIMIT))
    sys.stderr.buffer.write(output(hlsl, job, OUTPUT_MESSAGES))
    sys.stdout.buffer.write(output(hlsl, job, OUTPUT_OBJECT))
    hlsl.hlsl_release(job)
    hlsl.hlsl_destroy(instance)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
