"""Steps a character from Python: python3 step.py [PATH_TO_LIBRARY]"""
import sys
from ctypes import (CDLL, POINTER, Structure, byref, c_bool, c_char_p, c_float, c_int8, c_int32,
                    c_uint8, c_uint16, c_uint32, c_void_p, pointer)

RIGHT, JUMP = 2, 16
Vec2 = c_float * 2


class Intent(Structure):
    _fields_ = [("target", Vec2), ("stick", Vec2), ("pace", c_float), ("held", c_uint16),
                ("rest", c_uint8 * 18)]


class Body(Structure):
    _fields_ = [("position", Vec2), ("velocity", Vec2), ("geometry", c_float * 10),
                ("material", c_uint16), ("on_ground", c_bool), ("rest", c_uint8 * 21)]


class Input(Structure):
    _fields_ = [("intent", POINTER(Intent)), ("body", POINTER(Body)), ("rest", c_void_p * 3)]


class Output(Structure):
    _fields_ = [("velocity", Vec2), ("rest", c_uint8 * 120)]


class Active(Structure):
    _fields_ = [("name", c_char_p), ("phase_name", c_char_p), ("action", c_int32),
                ("frame", c_int32), ("phase", c_int32), ("phase_frame", c_int32),
                ("facing", c_int8), ("frozen", c_bool), ("reserved", c_uint32 * 3)]


actl = CDLL(sys.argv[1] if len(sys.argv) > 1 else "libactionctl.so.2")
actl.actl_moveset_stock.restype = actl.actl_controller_create.restype = c_void_p
actl.actl_get_active.restype = Active

moves = c_void_p(actl.actl_moveset_stock(b"basic", None, None))
player = c_void_p(actl.actl_controller_create(moves, None))
keys, body, out = Intent(), Body(on_ground=True), Output()
for keys.held in (0, RIGHT, RIGHT | JUMP):
    given = Input(pointer(keys), pointer(body))
    if actl.actl_step(moves, player, byref(given), byref(out), None) != 0:
        sys.exit("the step was refused")
    print(actl.actl_get_active(moves, player, 0).name.decode(), *out.velocity)
actl.actl_controller_destroy(moves, player)
actl.actl_moveset_destroy(moves)
