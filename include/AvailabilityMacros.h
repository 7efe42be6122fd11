// The older name of Availability.h, with the attribute macros.

#pragma once

#include <Availability.h>
#include <objc/objc-api.h>
