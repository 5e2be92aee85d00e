// Movement from clocks that grow all night. Each is wrapped before it meets a pixel's place.
#include "plane.glsl"

// Whole turns as an angle.
float turned(float turns) {
    return TAU * fract(turns);
}

// From -1 to 1 and back, once a turn.
float sway(float turns) {
    return sin(turned(turns));
}

// From 0 to 1: away at once, and settling softly.
float eased(float share) {
    float left = 1.0 - clamp(share, 0.0, 1.0);
    return 1.0 - left * left * left;
}

// A count that lunges to its next whole number, in `share` of the time, and waits there.
float stepped(float count, float share) {
    return floor(count) + eased(fract(count) / share);
}

// 1 on each whole number, falling to 0 at the next.
float pulse(float count) {
    return 1.0 - eased(fract(count));
}
