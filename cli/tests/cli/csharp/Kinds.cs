using Pentaform.Kinds;

return Deployment.Run(() =>
{
    var inner = new Box("inner");
    var box = new Box("box", new() { Shape = new SquareArgs { Size = 2 }, Grid = [[8, "8"], [inner.Id]], Inner = inner });
    var copy = new Box("copy", new() { Shape = box.Shape, Grid = [box.Grid[0], [box.Grid[1][0]]], Inner = box.Inner });

    Deployment.Output("shape", copy.Shape.Apply(shape => $"{shape?.Circle is null} {shape?.Square?.Kind} {shape?.Square?.Size}"));
    Deployment.Output("cells", copy.Grid.Apply(grid => grid?.SelectMany(row => row).Select(cell => cell.Value switch
    {
        long integer => $"integer {integer}",
        _ => $"text {cell.String}",
    })));
    Deployment.Output("inner", copy.Inner.Apply(reference => reference?.Id));
    Deployment.Output("positional", Functions.Repeat("again").Event);
});
