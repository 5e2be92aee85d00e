// The built-in functions that shaders overload or hide. T is float or vecN, and I is int or ivecN.

T radians(T); T degrees(T); T sin(T); T cos(T); T tan(T); T asin(T); T acos(T); T atan(T); T atan(T, T);
T sinh(T); T cosh(T); T tanh(T); T asinh(T); T acosh(T); T atanh(T);
T pow(T, T); T exp(T); T log(T); T exp2(T); T log2(T); T sqrt(T); T inversesqrt(T);
T abs(T); I abs(I); T sign(T); I sign(I); T floor(T); T ceil(T); T fract(T); T round(T); T trunc(T);
T mod(T, T); T mod(T, float);
T min(T, T); T min(T, float); I min(I, I); I min(I, int); uint min(uint, uint);
T max(T, T); T max(T, float); I max(I, I); I max(I, int); uint max(uint, uint);
T clamp(T, T, T); T clamp(T, float, float); I clamp(I, I, I); I clamp(I, int, int);
T mix(T, T, T); T mix(T, T, float);
T step(T, T); T step(float, T); T smoothstep(T, T, T); T smoothstep(float, float, T);
float length(T); float distance(T, T); float dot(T, T); vec3 cross(vec3, vec3); T normalize(T);
T reflect(T, T); T refract(T, T, float); T faceforward(T, T, T);
mat2 inverse(mat2); mat3 inverse(mat3); mat4 inverse(mat4);
mat2 transpose(mat2); mat3 transpose(mat3); mat4 transpose(mat4);
float determinant(mat2); float determinant(mat3); float determinant(mat4);
vec4 texture(sampler2D, vec2);
