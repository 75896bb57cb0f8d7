#include <criterion/criterion.h>

Test(box2d, back_end_and_contact_reader) {
    cr_skip_test("this build has no Box2D: the other tests ran on the built-in world alone");
}
