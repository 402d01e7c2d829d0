#pragma once

#include "handlers/core/request.h"
