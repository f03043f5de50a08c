#include "core/engines/engines.h"

#include <gmock/gmock.h>

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    ncv::registerEngines();
    return RUN_ALL_TESTS();
}
