// Floating point over the fields of objects and over arrays: gravity, then the power method.
using System;

sealed class Body
{
    public double X, Y, Z, Vx, Vy, Vz, Mass;
}

static class Program
{
    const int Rounds = 160;

    static void Advance(Body[] bodies, double dt)
    {
        for (int i = 0; i < bodies.Length; i++)
        {
            Body a = bodies[i];
            for (int j = i + 1; j < bodies.Length; j++)
            {
                Body b = bodies[j];
                double dx = a.X - b.X, dy = a.Y - b.Y, dz = a.Z - b.Z;
                double squared = dx * dx + dy * dy + dz * dz + 0.01;
                double pull = dt / (squared * Math.Sqrt(squared));
                a.Vx -= dx * b.Mass * pull; a.Vy -= dy * b.Mass * pull; a.Vz -= dz * b.Mass * pull;
                b.Vx += dx * a.Mass * pull; b.Vy += dy * a.Mass * pull; b.Vz += dz * a.Mass * pull;
            }
        }
        foreach (Body body in bodies)
        {
            body.X += dt * body.Vx; body.Y += dt * body.Vy; body.Z += dt * body.Vz;
        }
    }

    static double Entry(int i, int j) => 1.0 / ((i + j) * (i + j + 1) / 2 + i + 1);

    static double[] Multiply(double[] vector)
    {
        var product = new double[vector.Length];
        for (int i = 0; i < vector.Length; i++)
            for (int j = 0; j < vector.Length; j++) product[i] += Entry(i, j) * vector[j];
        return product;
    }

    static void Main()
    {
        var bodies = new Body[6];
        for (int i = 0; i < bodies.Length; i++) bodies[i] = new Body { X = i, Y = i * i % 5, Z = -i, Vy = 0.1 * i, Mass = 1 + i };
        var vector = new double[400];
        for (int round = 0; round < Rounds; round++)
        {
            for (int step = 0; step < 10000; step++) Advance(bodies, 0.001);
            vector[round % 400] = 1;
            vector = Multiply(Multiply(vector));
            for (int i = vector.Length - 1; i >= 0; i--) vector[i] /= vector[0];
        }
        Console.WriteLine((long)(bodies[0].X * 1000) + " " + (long)(vector[1] * 1e9));
    }
}
