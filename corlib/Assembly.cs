global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Globalization;
global using System.Numerics;
global using System.Runtime.CompilerServices;
global using static System.Runtime.CompilerServices.MethodImplOptions;
global using System.Runtime.InteropServices;
global using System.Text;

[assembly: System.Reflection.AssemblyVersion("10.0.0.0")]
