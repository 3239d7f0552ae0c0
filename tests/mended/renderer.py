"""Draws what Blender imported, with Mesa's rasteriser and a 24-bit depth buffer."""

import ctypes
from dataclasses import dataclass

import numpy as np

SIDE = 256

COLOR_BIT, DEPTH_BIT, TRIANGLES, LESS, LEQUAL = 0x4000, 0x100, 4, 0x201, 0x203
CULL_FACE, DEPTH_TEST, TEXTURE_2D = 0xB44, 0xB71, 0xDE1
UNSIGNED_BYTE, FLOAT, DEPTH_COMPONENT, RGB, RGBA = 0x1401, 0x1406, 0x1902, 0x1907, 0x1908
PROJECTION, LINEAR, TEXTURE_MIN_FILTER = 0x1701, 0x2601, 0x2801
VERTEX_ARRAY, COLOR_ARRAY, TEXTURE_COORD_ARRAY, UNSIGNED_INT = 0x8074, 0x8076, 0x8078, 0x1405


def address(array: np.ndarray) -> ctypes.c_void_p:
    return array.ctypes.data_as(ctypes.c_void_p)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-300)


gl = ctypes.CDLL("libOSMesa.so.8")
gl.OSMesaCreateContextExt.restype = ctypes.c_void_p
gl.glFrustum.argtypes = [ctypes.c_double] * 6
canvas = np.zeros((SIDE, SIDE, 4), np.uint8)
context = ctypes.c_void_p(gl.OSMesaCreateContextExt(RGBA, 24, 0, 0, None))
gl.OSMesaMakeCurrent(context, address(canvas), UNSIGNED_BYTE, SIDE, SIDE)
gl.glEnable(DEPTH_TEST)
for client_array in VERTEX_ARRAY, COLOR_ARRAY, TEXTURE_COORD_ARRAY:
    gl.glEnableClientState(client_array)


@dataclass
class Camera:
    target: np.ndarray
    back: np.ndarray  # a unit vector, from the target to the eye
    distance: float
    near: float
    far: float
    tangent: float


@dataclass
class Frame:
    colours: list[np.ndarray]  # drawn forwards, and backwards
    depths: np.ndarray  # in metres; the far plane's where nothing is drawn
    ties: np.ndarray  # where two parallel faces are within the gap, in front of all else


class Model:
    def __init__(self, path: str) -> None:
        saved = np.load(path)
        self.stock = list(saved["stock"])
        self.culled = saved["culled"]
        self.looks = [np.ascontiguousarray(saved[f"look{i}"]) for i in range(len(self.culled))]
        order = np.argsort(saved["materials"], kind="stable")
        self.materials = saved["materials"][order]
        self.positions = saved["positions"][order]
        self.uvs = saved["uvs"][order].astype(np.float32)
        a, b, c = self.positions.transpose(1, 0, 2)
        self.normals = unit(np.cross(b - a, c - a))
        light = 0.65 + 0.35 * unit(saved["normals"][order]) @ unit(np.array([0.4, 0.8, 0.45]))
        self.shades = (255 * saved["colours"][order].clip(0, 1) * light[..., None]).astype(np.uint8)
        self.numbers = np.repeat(np.arange(1, len(order) + 1, dtype="<u4"), 3)

    def _draw(self, backwards: bool, shaded: bool) -> np.ndarray:
        gl.glClear(COLOR_BIT)
        gl.glColorPointer(4, UNSIGNED_BYTE, 0, address(self.shades if shaded else self.numbers))
        (gl.glEnable if shaded else gl.glDisable)(TEXTURE_2D)
        step = -1 if backwards else 1
        for material in np.unique(self.materials)[::step]:
            (gl.glEnable if self.culled[material] else gl.glDisable)(CULL_FACE)
            if shaded:
                look = self.looks[material]
                gl.glTexParameteri(TEXTURE_2D, TEXTURE_MIN_FILTER, LINEAR)
                gl.glTexImage2D(
                    TEXTURE_2D, 0, RGB, *look.shape[1::-1], 0, RGBA, FLOAT, address(look)
                )
            faces = np.flatnonzero(self.materials == material)[::step]
            corners = (3 * faces[:, None] + np.arange(3)).astype(np.uint32)
            gl.glDrawElements(TRIANGLES, corners.size, UNSIGNED_INT, address(corners))
        gl.glFinish()
        return canvas.copy()

    def _find_ties(self, seen: np.ndarray, sunk: np.ndarray) -> np.ndarray:
        """Takes depths from the sunk faces. Of those in front of them, the last drawn shows."""
        gl.glVertexPointer(3, FLOAT, 0, address(sunk))
        gl.glClear(DEPTH_BIT)
        self._draw(False, False)
        gl.glVertexPointer(3, FLOAT, 0, address(seen))
        gl.glDepthMask(0)
        gl.glDepthFunc(LEQUAL)
        last, first = (
            self._draw(way, False).view("<u4")[..., 0].astype(int) for way in (False, True)
        )
        gl.glDepthMask(1)
        gl.glDepthFunc(LESS)
        cosines = np.sum(self.normals[first - 1] * self.normals[last - 1], axis=-1)
        return (first != last) & (np.abs(cosines) > np.cos(np.radians(1)))

    def render(self, camera: Camera, gap: float) -> Frame:
        near, far, back = camera.near, camera.far, camera.back
        right = unit(np.cross([0, 1, 0] if abs(back[1]) < 0.99 else [1, 0, 0], back))
        axes = np.array([right, np.cross(back, right), back])
        seen = ((self.positions - camera.target - camera.distance * back) @ axes.T).astype(
            np.float32
        )
        gl.glMatrixMode(PROJECTION)
        gl.glLoadIdentity()
        half = near * camera.tangent
        gl.glFrustum(-half, half, -half, half, near, far)
        gl.glVertexPointer(3, FLOAT, 0, address(seen))
        gl.glTexCoordPointer(2, FLOAT, 0, address(self.uvs))
        colours = []
        for backwards in False, True:
            gl.glClear(DEPTH_BIT)
            colours.append(self._draw(backwards, True)[..., :3])
        stored = np.empty((SIDE, SIDE), np.float32)
        gl.glReadPixels(0, 0, SIDE, SIDE, DEPTH_COMPONENT, FLOAT, address(stored))
        normals = self.normals @ axes.T
        away = normals * np.sign(np.sum(normals * seen[:, 0], axis=1, keepdims=True))
        ties = self._find_ties(seen, (seen + gap * away[:, None]).astype(np.float32))
        return Frame(colours, near * far / (far - stored.astype(float) * (far - near)), ties)
