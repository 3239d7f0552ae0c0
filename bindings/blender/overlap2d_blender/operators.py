"""Check, Mend and the rest. From a button they leave the window alive; from a script they wait."""

# mypy: disable-error-code="valid-type"

from typing import Any

import bpy
from bpy.props import BoolProperty

from . import changes, framing, mending, selection, wording
from .job import Job, Refusal
from .library import overlap2d
from .names import Name
from .session import redraw, session
from .snapshot import metres_in_a_unit


class _LongOperator:
    doing = ""

    def start(self, context: bpy.types.Context) -> Job[Any]:
        raise NotImplementedError

    def finish(self, context: bpy.types.Context, job: Job[Any], wait: bool) -> set[str]:
        raise NotImplementedError

    def _begin(self: Any, context: bpy.types.Context) -> None:
        self._timer = None
        self._job = session.job = self.start(context)
        session.doing = self.doing

    def execute(self: Any, context: bpy.types.Context) -> set[str]:
        self._begin(context)
        return set(self._advance(context, wait=True))

    def invoke(self: Any, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        self._begin(context)
        self._timer = context.window_manager.event_timer_add(0.04, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self: Any, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if self._job.is_cancelled or (event.type == "ESC" and event.value == "PRESS"):
            self.cancel(context)
            session.news = [("INFO", "Cancelled.")]
            return {"CANCELLED"}
        return (
            set(self._advance(context, wait=False)) if event.type == "TIMER" else {"PASS_THROUGH"}
        )

    def _advance(self: Any, context: bpy.types.Context, wait: bool) -> set[str]:
        is_running = False
        try:
            if not self._job.advance(context, wait):
                is_running = True
                return {"PASS_THROUGH"}
            session.job = None
            return set(self.finish(context, self._job, wait))
        except (Refusal, overlap2d.Error) as error:
            session.news = [("ERROR", f"{error}.")]
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        finally:
            if not is_running:
                self.cancel(context)
            redraw(context)

    def cancel(self: Any, context: bpy.types.Context) -> None:
        self._job.cancel()
        if session.job is self._job:
            session.job = None
        if self._timer:
            context.window_manager.event_timer_remove(self._timer)
        redraw(context)


class OVERLAP2D_OT_check(_LongOperator, bpy.types.Operator):
    """Find z-fights and UV overlap in what is drawn, with its modifiers and instances"""

    bl_idname = "overlap2d.check"
    bl_label = "Check"
    doing = "Checking"

    keep_news: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        options = context.scene.overlap2d
        return session.job is None and bool(options.uv or options.zfight)

    def start(self, context: bpy.types.Context) -> Job[Any]:
        if not self.keep_news:
            session.news = []
        options = context.scene.overlap2d
        only: Any = "uv" if not options.zfight else None if options.uv else "zfight"
        chosen = options.for_audit(metres_in_a_unit(context.scene))
        return Job(
            context,
            session.objects_to_check,
            options.zfight,
            lambda scene, progress: overlap2d.check(scene, only=only, progress=progress, **chosen),
        )

    def finish(self, context: bpy.types.Context, job: Job[Any], wait: bool) -> set[str]:
        session.report, session.snapshot = job.result(), job.snapshot
        session.edits, session.owners = job.edits, job.owners
        session.list_findings(context)
        return {"FINISHED"}


class OVERLAP2D_OT_mend(_LongOperator, bpy.types.Operator):
    """End the z-fights that are errors, by moving surfaces a hair and deleting duplicate faces"""

    bl_idname = "overlap2d.mend"
    bl_label = "Mend"
    bl_options = {"UNDO"}  # noqa: RUF012
    doing = "Mending"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return session.job is None and bool(context.scene.overlap2d.zfight)

    def start(self, context: bpy.types.Context) -> Job[Any]:
        session.news = []
        # Edit mode draws without some modifiers, such as an armature's pose.
        with changes.not_an_edit(context):
            selection.leave_edit_mode(context)
        options, metres = context.scene.overlap2d, metres_in_a_unit(context.scene)
        chosen = {**options.for_audit(metres), "max_move": options.max_move * metres or None}
        return Job(
            context,
            session.objects_to_check,
            True,
            lambda scene, progress: overlap2d.fix(scene, progress=progress, **chosen),
            mending.set_limits,
        )

    def finish(self, context: bpy.types.Context, job: Job[Any], wait: bool) -> set[str]:
        repair = job.result()
        if repair.edits:
            with changes.not_an_edit(context):
                selection.leave_edit_mode(context)
            if job.edits != changes.edits or not mending.is_as_read(job.snapshot, repair.edits):
                raise Refusal("The scene changed meanwhile, so nothing was mended")
            mending.apply(job.snapshot, repair.edits)
        session.news = wording.news_of(repair)
        bpy.ops.overlap2d.check("EXEC_DEFAULT" if wait else "INVOKE_DEFAULT", keep_news=True)
        return {"FINISHED" if repair.edits else "CANCELLED"}


class OVERLAP2D_OT_cancel(bpy.types.Operator):
    """Stop, and change nothing"""

    bl_idname = "overlap2d.cancel"
    bl_label = "Cancel"
    bl_options = {"INTERNAL"}  # noqa: RUF012

    def execute(self, _context: bpy.types.Context) -> set[str]:
        if session.job:
            session.job.cancel()
        return {"FINISHED"}


CLASSES = (OVERLAP2D_OT_check, OVERLAP2D_OT_mend, OVERLAP2D_OT_cancel)


def show(context: bpy.types.Context, number: int) -> None:
    snapshot, report = session.snapshot, session.report
    if snapshot is None or report is None:
        return
    session.outline, session.news = None, []
    finding = report.findings[number]
    if not finding.parts:
        return
    with changes.not_an_edit(context):
        target = selection.locate(context, snapshot, finding)
        selection.select(context, target)
    if context.scene.overlap2d.objects == "SELECTED":
        session.shown = set(map(Name.of, context.selected_objects))
    session.outline = selection.outline_of(snapshot, finding)
    if target.faces:
        framing.frame_selection(context)
    elif len(session.outline.lines):
        framing.frame_outline(context, session.outline)
    redraw(context)
