BuildVersion: 1
Shaders: [{File: "", Name: a, Profile: cs_6_0}]
