using System;
using System.Collections.Generic;

namespace Overlap2d
{
    /// <summary>
    /// Writes arrays of shapes for C, whose polygons live until it is disposed. A shape holds a
    /// reference, so it cannot be read where it lies. Each thread reuses one, to make no garbage.
    /// </summary>
    internal sealed unsafe class ShapeLoans : IDisposable
    {
        [ThreadStatic] private static ShapeLoans spare;

        private readonly List<Loan> loans = new List<Loan>();

        /// <summary>Never empty, which would be pinned as NULL.</summary>
        internal NativeShape[] Shapes { get; private set; } = new NativeShape[1];

        public void Dispose()
        {
            foreach (Loan loan in loans)
            {
                loan.Dispose();
            }
            loans.Clear();
        }

        internal static ShapeLoans WithRoom(int count)
        {
            spare = spare ?? new ShapeLoans();
            if (spare.Shapes.Length < count)
            {
                spare.Shapes = new NativeShape[Math.Max(count, 2 * spare.Shapes.Length)];
            }
            return spare;
        }

        internal void Lend(Shape[] shapes, int count, int start)
        {
            fixed (NativeShape* natives = Shapes)
            {
                for (int i = 0; i < count; i++)
                {
                    Loan loan = shapes[i].Lend(natives + start + i);
                    if (shapes[i].Outline != null)
                    {
                        loans.Add(loan);
                    }
                }
            }
        }
    }
}
