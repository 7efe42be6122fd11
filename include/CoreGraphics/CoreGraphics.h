// CoreGraphics' geometry. There is no drawing.

#pragma once

#include <CoreGraphics/CGAffineTransform.h>
#include <CoreGraphics/CGGeometry.h>
