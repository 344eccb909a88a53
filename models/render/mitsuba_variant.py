"""Mitsuba, set to trace many rays at once on the processor. That needs the LLVM library."""

import drjit as dr
import mitsuba as mi

mi.set_variant("llvm_ad_rgb")
# With a single thread, as on a machine with one core, a trace waits for ever.
dr.set_thread_count(max(2, dr.thread_count()))

__all__ = ["dr", "mi"]
