"""Mitsuba, set to trace many rays at once on the processor. That needs the LLVM library."""

import drjit as dr
import mitsuba as mi

mi.set_variant("llvm_ad_rgb")

__all__ = ["dr", "mi"]
