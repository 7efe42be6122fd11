// CoreGraphics' geometry. There is no drawing.

#pragma once

#include <CoreGraphics/CGGeometry.h>
